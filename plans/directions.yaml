# A direction finder for a made-up town. Every place, street and number is invented.
name: directions
title: Finding your way
greeting: I can tell you where places are, how to get there and when they are open.
ontology: places.owl
added_items: [open_at, now]

lookups:
  places: {file: directions/places.csv, kinds: {kind: place}}

routes: {file: directions/streets.csv, unit: metres, origin: origin, destination: place, nearest: nearest}

questions:
  goal: goal
  more: more
  keep: origin
  hints:
    distance: [how long, long]
    directions: [how do, how can, how would, how should, walk]
    opening_hours: [when, what time]
    location:
      [nearest, closest, nearer, closer, near, nearby, nearest to, closest to, nearer to, closer to, close to, next to,
       where, "where's", whereabouts, around here, locate, find, looking for, need, I want]
    list: [is there, are there, any, what, which, how many, all]
  about:
    place: [location, distance, directions, opening_hours]
    kind: [list, location, distance, directions, opening_hours]
    street: [list, location, distance, directions, opening_hours]
    open_at: [list, location, distance, directions]
  markers:
    origin:
      [from, near, nearest to, closest to, nearer to, closer to, close to, next to, between, outside, starting at,
       "I'm at", I am at, "we're at", we are at, "I'm in", I am in, "I'm by", I am by, standing at, standing by]
  harmless: [town, away, on foot, time, day, road, located, situated, quickest, shortest, fastest, buy, visit, lost, way, local, place,
             I want to know]

data:
  goal:
    type: choice
    label: request
    question: What would you like to know?
    values: [location, distance, directions, opening_hours, phone_number, list]
    synonyms:
      location: [address, what street, which street, what road, which road]
      distance: [how far, far, how close, how near, far apart, is it close, metres, meters, miles, kilometres]
      directions: [get to, get from, get there, go to, way to, way from, way there, which way, route, direct me, take me,
                   get back to, reach, navigate, guide me, lead me, get me, how to find, point me]
      opening_hours: [open, opened, opens, opening, opening times, hours, close, closes, closed, closing, shut]
      phone_number: [phone, telephone, telephone number, number, call, ring, contact]
      list: [what kind of, what kinds of]
  place: {from: places, question: "Which place do you mean?"}
  kind: {from: places, column: kind, question: "What kind of place?"}
  street: {from: places, column: street, question: "On which street?"}
  open_at:
    from: places
    column: opening hours
    label: open
    question: Open when?
    synonyms: {within: [open, opened], outside: [closed, shut]}
  now: {type: text, external: true}
  origin: {from: places, label: starting point, question: "Where are you now?"}
  nearest:
    type: boolean
    question: Do you want the nearest one?
    synonyms: [nearest, closest, nearer, closer, near, nearby, nearer to, closer to, nearest to, closest to, close to, next to, close by]
  more: {type: boolean, question: "Anything else?"}

tasks:
  - plan: call
    repeat: {until: not more}
    tasks:
      - {enquiry: request, ask: goal, optional_data: [street, open_at, nearest]}
      - plan: answer
        when: known(goal)
        tasks:
          - {enquiry: which_kind, when: goal == "list" and not known(street) and not known(open_at), ask: kind}
          - {enquiry: which_place, when: goal != "list", ask: place}
          - enquiry: where_from
            when: goal in ["distance", "directions"] and known(place)
            ask: origin
          - action: tell_list
            after: which_kind
            when: goal == "list"
            list: place
            say: "I have {count} listed: {names}."
          - action: tell_location
            after: which_place
            when: goal == "location"
            look_up: place
            say: "{name} is at {address}."
          - action: tell_distance
            after: where_from
            when: goal == "distance"
            look_up: place
            say: "{name} is {distance} from {origin}."
          - action: tell_directions
            after: where_from
            when: goal == "directions"
            look_up: place
            say: "From {origin}, {route}."
          - action: tell_hours
            after: which_place
            when: goal == "opening_hours"
            look_up: place
            say: "{name} is open {opening_hours}."
          - action: tell_phone
            after: which_place
            when: goal == "phone_number"
            look_up: place
            say: "The number for {name} is {phone_number}."
      - {enquiry: anything_else, after: answer, ask: more}
  - {action: farewell, after: call, say: Goodbye.}
