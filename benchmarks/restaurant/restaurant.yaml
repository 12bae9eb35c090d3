# What callers to a restaurant line say. Item names and values follow the labels of DSTC2.
name: restaurant
questions:
  goal: goal
  harmless: [restaurant, food, part, town, type, kind, range, priced, serves, serve, serving, venue, menu, place]
data:
  agreed: {type: boolean, question: "Is that right?"}
  food:
    type: choice
    values:
      [any, dontcare, afghan, african, afternoon tea, asian oriental, australasian, australian, austrian, barbeque,
       basque, belgian, bistro, brazilian, british, canapes, cantonese, caribbean, catalan, chinese, christmas, corsica,
       creative, crossover, cuban, danish, eastern european, english, eritrean, european, french, fusion, gastropub,
       german, greek, halal, hungarian, indian, indonesian, international, irish, italian, jamaican, japanese, korean,
       kosher, latin american, lebanese, light bites, malaysian, mediterranean, mexican, middle eastern,
       modern american, modern eclectic, modern european, modern global, molecular gastronomy, moroccan, new zealand,
       north african, north american, north indian, northern european, panasian, persian, polish, polynesian,
       portuguese, romanian, russian, scandinavian, scottish, seafood, singaporean, south african, south indian,
       spanish, sri lankan, steakhouse, swedish, swiss, thai, the americas, traditional, turkish, tuscan, unusual,
       vegetarian, venetian, vietnamese, welsh, world]
    synonyms:
      any: &whichever
        [anything, any thing, any type, any kind, anywhere, don't care, do not care, doesn't matter, does not matter,
         don't mind, do not mind, don't really care, doesn't really matter, no preference, whatever, either]
      dontcare:
        [any food, any type of food, any kind of food, any cuisine, don't care about food, don't care about the food,
         don't care about the type of food, don't care about the kind of food, don't care what type of food,
         don't care what kind of food]
      asian oriental: [asian, oriental]
      australasian: [australian asian]
      belgian: [belgium]
      barbeque: [barbecue]
      gastropub: [gastro pub, gastro]
      north american: [american]
      panasian: [pan asian]
      seafood: [sea food]
      steakhouse: [steak house]
  area:
    type: choice
    values: [any, dontcare, centre, north, south, east, west]
    synonyms:
      any: *whichever
      dontcare:
        [any area, any part, any part of town, any location, don't care about area, don't care about the area,
         don't care what area, don't care what part of town, don't care about the part of town]
      centre: [center, central, downtown, middle of town, centre area, center area]
      north: [northern, north area]
      south: [southern, south area]
      east: [eastern, east area]
      west: [western, west area]
  pricerange:
    type: choice
    label: price range
    values: [any, dontcare, cheap, moderate, expensive]
    synonyms:
      any: *whichever
      dontcare:
        [any price, any price range, any range, don't care about price, don't care about price range,
         don't care about the price, don't care about the price range, don't care what price, don't care what the price,
         don't care what price range, don't care what the price range]
      cheap: [cheaply, cheaper, cheapest, inexpensive, cheap price, cheap price range, low priced]
      moderate:
        [moderately, moderate price, moderate price range, moderately price, moderately price range, medium price,
         medium priced, medium price range, mid price, mid priced, mid range, reasonably priced]
      expensive: [expensively, expensive price, expensive price range, high priced]
  goal:
    type: choice
    values: [alternative, check]
    synonyms:
      alternative:
        [anything else, something else, what else, another, any other, different, how about, what about, how bout,
         next, next one, other options, other restaurant, other choice, anything different,
         is there any, is there anything, how bout a, alternative]
      check: [is it, is that, does it serve, do they serve, does it have, do they have]
  request:
    type: multiple
    values: [addr, phone, postcode, which area, which food, which pricerange]
    synonyms:
      addr: [address, where is it, where is that, where are they, where is the restaurant, located]
      phone: [phone number, telephone, number]
      postcode: [post code, postal code, zip code, post number, postal, code]
      which area:
        [what area, what's the area, what is the area, what part of town, which part of town, have the area,
         get the area, and the area, their area, its area, area]
      which food:
        [what food, what type of food, what kind of food, what do they serve, what's the type of food, kind of food do, type of food do,
         have the type of food, and the type of food, and type of food, what is the type of food, get the type of food,
         what cuisine, food type]
      which pricerange:
        [what price, what's the price, what is the price, have the price, get the price, and the price, and price,
         their price, its price, price range, price, how much, how expensive]
  farewell:
    type: choice
    values: [thankyou bye, bye]
    synonyms:
      thankyou bye: [thank you goodbye, thank you good bye, thank you bye, thank you good, thanks goodbye, thanks bye]
      bye: [good bye, goodbye]
  courtesy:
    type: choice
    values: [thankyou, hello, affirm]
    synonyms:
      affirm: [perfect, sounds good]
      thankyou: [thank you, thanks, thank, thank u]
tasks:
  - enquiry: search
    ask: [food, area, pricerange, agreed]
    optional_data: [goal, request, farewell, courtesy]
