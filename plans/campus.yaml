# An enquiry line for a made-up university department. Every subject, post, date and fee is invented.
name: campus
title: Campus enquiries
greeting: I can answer questions about subjects, lecturers, doctoral studies and registration.
added_items: [credits, year, exam_month, class_time, classroom, now]

lookups:
  subjects: {file: campus/subjects.csv}
  lecturers: {file: campus/lecturers.csv}
  programmes:
    rows:
      - {name: Intelligent Systems, places: 8, years: 4, lecturer: the Head of Department}
      - {name: Language Technology, places: 5, years: 4, lecturer: the Senior Lecturer in Speech}
      - {name: Software Engineering, places: 6, years: 3, lecturer: the Professor of Theory}
  registrations:
    rows:
      - {name: undergraduate, synonyms: [bachelor, undergrad], deadline: 15 September, fee: 900 euros, desk: the student office}
      - {name: "master's", synonyms: [master, MSc], deadline: 30 September, fee: 1400 euros, desk: the graduate office}
      - {name: doctoral, synonyms: [PhD, doctorate], deadline: 31 October, fee: 300 euros, desk: the doctoral school}
      - {name: exchange, synonyms: [visiting, Erasmus], deadline: 30 June, desk: the international office}

questions:
  goal: goal
  more: more
  hints:
    programme_details: [coordinates, coordinator, leads, directs, supervises, places]
    doctoral_studies: [PhD, doctoral, doctorate, programmes, programs]
    teacher: [who, "who's", lecturer, professor, taught by, "who'll", staff]
    room: [where, "where's"]
    timetable: [when, "when's", what time, what day, which day, hour, times]
    registration: [how much]
    office: [where, "where's", when, "when's"]
    subject_list: [subjects, courses, modules, classes, teach, teaching]
    subject_details: [tell me about, compulsory, optional]
  about:
    subject: [subject_details, teacher, room, timetable]
    lecturer: [office, subject_list]
    programme: [programme_details, doctoral_studies]
    level: [registration, doctoral_studies, programme_details]
    degree: [subject_list]
    semester: [subject_list]
    status: [subject_list]
    credits: [subject_list]
    year: [subject_list]
    exam_month: [subject_list]
    class_time: [subject_list, timetable]
    classroom: [subject_list, room]
  harmless: [day, last day, run, meet, sit, term, number, address, give, responsible, university, class, lecture, course, module, student, taught, held, date, worth, offer, offered, available, study, department, year,
             person who teaches, whoever teaches, part]

data:
  goal:
    type: choice
    label: request
    question: What would you like to know?
    values:
      [subject_details, subject_list, timetable, room, exam, teacher, office, contact, doctoral_studies, programme_details, registration]
    synonyms:
      subject_details: [credits, ECTS, which semester, what semester, which term, what term]
      subject_list: [list, which exams, what exams]
      timetable: [schedule]
      room: [building, classroom, lecture hall]
      exam: [examination, final, test]
      teacher: [who teaches, who is teaching, in charge of]
      office: [office hours, tutorial hours, tutoring, when can I see, when can I meet, speak to, talk to, in on, drop in, free]
      doctoral_studies: [research degree]
      contact: [mail, email, e-mail, email address, write to, get in touch, reach, message]
      registration: [register, registering, enrol, enroll, enrolment, enrollment, registered, matriculate, sign up, apply, application, closing date, deadline, fee, tuition, cost, pay, price]
  subject: {from: subjects, question: "Which subject?"}
  degree: {from: subjects, column: degree, question: "For which degree?"}
  semester:
    from: subjects
    column: semester
    question: In which semester?
    synonyms: {first semester: [semester one, first term], second semester: [semester two, second term]}
  status:
    from: subjects
    column: status
    question: Compulsory or optional?
    synonyms: {compulsory: [required, core, mandatory, obligatory, have to take, have to do], optional: [elective]}
  credits: {from: subjects, column: credits, question: "How many credits?", synonyms: [ECTS]}
  year: {from: subjects, column: year, question: "In which year?"}
  exam_month: {from: subjects, column: exam month, question: "In which month?"}
  class_time: {from: subjects, column: timetable, label: timetabled, question: "On which day?"}
  classroom: {from: subjects, column: room, question: "In which room?"}
  now: {type: text, external: true}
  lecturer: {from: lecturers, question: "Which lecturer?"}
  programme: {from: programmes, question: "Which doctoral programme?"}
  level: {from: registrations, question: "Is that undergraduate, master's, doctoral or exchange?"}
  more: {type: boolean, question: "Anything else?"}

tasks:
  - plan: call
    repeat: {until: not more}
    tasks:
      - {enquiry: request, ask: goal, optional_data: [degree, semester, status, credits, year, exam_month, class_time, classroom]}
      - plan: answer
        when: known(goal)
        tasks:
          - plan: about_a_subject
            when: goal in ["subject_details", "timetable", "room", "exam", "teacher"]
            tasks:
              - {enquiry: which_subject, ask: subject}
              - action: tell_details
                after: which_subject
                when: goal == "subject_details"
                look_up: subject
                say: "{name} is worth {credits} credits. It is {status} in {degree}, and runs in the {semester} of year {year}."
              - action: tell_class
                after: which_subject
                when: goal in ["timetable", "room"]
                look_up: subject
                say: "{name} is on {timetable}. It is in room {room}."
              - action: tell_exam
                after: which_subject
                when: goal == "exam"
                look_up: subject
                say: The exam in {name} is on {exam_date}. I have no list of exam rooms.
              - action: tell_teacher
                after: which_subject
                when: goal == "teacher"
                look_up: subject
                say: "{name} is taught by {lecturer}."
          - action: list_subjects
            when: goal == "subject_list"
            list: subject
            say: "I have {count} listed: {names}."
          - plan: about_a_lecturer
            when: goal in ["office", "contact"]
            tasks:
              - {enquiry: which_lecturer, ask: lecturer}
              - action: tell_office
                after: which_lecturer
                when: goal == "office"
                look_up: lecturer
                say: "{name} is in office {office}. Office hours are {office_hours}."
              - action: tell_contact
                after: which_lecturer
                when: goal == "contact"
                look_up: lecturer
                say: You can write to {name} at {email}.
          - action: list_programmes
            when: goal == "doctoral_studies" and not known(programme)
            list: programme
            say: "For a doctorate I have {count} listed: {names}."
          - {enquiry: which_programme, when: goal == "programme_details", ask: programme}
          - action: tell_programme
            after: which_programme
            when: goal == "programme_details" or (goal == "doctoral_studies" and known(programme))
            look_up: programme
            say: "{name} has {places} places and takes {years} years. It is coordinated by {lecturer}."
          - {enquiry: which_level, when: goal == "registration", ask: level}
          - action: tell_registration
            after: which_level
            when: goal == "registration"
            look_up: level
            say: "{name} registration is at {desk}. The deadline is {deadline}. The fee is {fee}."
      - {enquiry: anything_else, after: answer, ask: more}
  - {action: farewell, after: call, say: Goodbye.}
