/// What guests ask for in English, and the words of the amenities and categories that serve it.
///
/// An index records which of these each label has, so a change here needs a new `Segment.revision`.
enum UsualWishes {
    /// A line is `asked > serving`, or phrases that are both. Those after `|` serve where no listing has the others,
    /// and those after `!` suit a guest who refuses it. A plural is the same as its singular.
    static let table = """
        toddler, baby, infant, newborn, little one, baby friendly, baby gear, baby equipment, small child, small children, small kid, young child, young children, young kid, little kid > crib, cot, high chair, highchair, baby bath, baby safety gate, stair gate, changing table, baby monitor, children s book, children s dinnerware, children s toy, children s playroom, baby equipment | family friendly, kid friendly, child friendly
        kid, child, children, kid friendly, child friendly, children friendly, family friendly > family friendly, kid friendly, child friendly, suitable for children, children s book, children s toy, children s dinnerware, children s playroom, children s bike, playroom, playground, kid club, kid s club, toy, crib, cot, high chair, highchair
        crib, cot, baby cot, baby bed, baby crib, travel cot, travel crib, pack n play, pack and play > crib, cot, baby bed
        high chair, highchair
        adult only, child free, kid free
        toy > toy, playroom
        playground
        work remotely, working remotely, remote work, remote working, remote worker, work from home, working from home, wfh, work, working, work done, workation, digital nomad, nomad, telework, home office, laptop, zoom call, video call, study, studying > workspace, work space, desk, home office, coworking, office
        workspace, work space, desk, work desk, dedicated workspace, office space, office > workspace, work space, desk, home office, office
        wifi, wi fi, internet, wireless internet, broadband, fast wifi, fast internet, online > wifi, wi fi, internet, wlan, broadband
        ethernet, wired internet > ethernet
        wheelchair, wheel chair, wheelchair accessible, wheelchair access, wheelchair friendly, wheelchair user, accessible, accessibility, disabled, disabled access, disability, handicap, handicapped, handicap accessible, mobility, limited mobility, reduced mobility, mobility issue, walker, crutch, bad knee, stroller, pram, buggy > wheelchair, wheel chair, step free, accessible bathroom, accessible entrance, accessible room, accessible parking, accessible height, disabled, accessibility, roll in shower, wide entrance, wide doorway | elevator, lift, single level, ground floor
        step free, step free access, level access, stair free > step free, wheelchair, level access | elevator, lift, single level, ground floor
        elevator, lift
        single level, one level, one floor, single story, single storey, ground floor > single level, single story, single storey, ground floor
        stair, staircase, stairway, upstair, walk up, walkup > stair, staircase, stairway, upstair, walk up, walkup ! elevator, lift, single level, ground floor, step free, wheelchair
        pet, pet friendly, pet allowed, pet welcome, dog, dog friendly, doggy, puppy, pup, pooch, cat, cat friendly, kitten, animal, furry friend, fur baby, retriever, golden retriever, labrador, poodle, terrier, spaniel, beagle, bulldog, french bulldog, german shepherd, husky, dachshund, corgi, chihuahua, pug, collie, greyhound > pet allowed, pet friendly, pet welcome, dog allowed, dog friendly, dog welcome, cat allowed, pet, dog
        smoking, smoker, smoke, smoking allowed, cigarette > smoking allowed, smoking area, smoking permitted, smoking room, smoking
        parking, car park, carpark, parking space, parking spot, parking lot, park the car, park my car, park our car, park a car, to park, can park, car, driving, vehicle, van, truck > parking, car park, garage, carport, driveway
        free parking, park for free, parking included > free parking, free driveway, free carport, free garage, free residential garage, free private parking | free street parking, parking
        garage
        ev, ev charger, ev charging, electric car, electric vehicle, charger, charging station, charging point, car charger, car charging, charge, charging, tesla > ev charger, ev charging, electric vehicle, car charger, charging station, charging point
        kitchen, full kitchen, own kitchen, equipped kitchen, fully equipped kitchen > kitchen | kitchenette
        cook, cooking, self catering, self catered, own meal, make dinner, make our own food, prepare meal, prepare food > kitchen, kitchenette, stove, hob
        kitchenette > kitchenette | kitchen
        bake, baking, oven > oven
        stove, hob, cooker, cooktop, stovetop
        microwave
        dishwasher, dish washer
        refrigerator, fridge
        freezer
        toaster
        kettle, tea > kettle
        rice cooker, rice maker
        coffee maker, coffee machine, coffeemaker, coffee > coffee maker, coffee machine, espresso machine, nespresso, keurig
        espresso, espresso machine, nespresso > espresso, nespresso | coffee maker, coffee machine
        breakfast, breakfast included, free breakfast > breakfast
        washer, washing machine, clothes washer
        laundry, do laundry, wash clothes, wash our clothes, wash my clothes, washing, do the washing > washer, washing machine, laundry
        dryer, tumble dryer, clothes dryer, dry clothes > dryer, tumble dryer
        hair dryer, hairdryer, blow dryer
        iron, ironing > iron, ironing
        air conditioning, aircon, air con, ac, a c, air conditioner, air conditioned, airconditioning, airconditioned, cooling, stay cool, keep cool, central air > air conditioning, air conditioner, aircon, air con, ac, a c
        heating, heater, stay warm, keep warm > heating, heater
        fan, ceiling fan > fan
        fireplace, fire place, open fire, log fire, wood burner, log burner, wood stove, by the fire, fire > fireplace, wood stove, wood burner, log burner
        fire pit, firepit, campfire, bonfire > fire pit, firepit
        pool, swimming pool
        swim, swimming > pool | lake access, beach access, beachfront, waterfront
        private pool, own pool > private pool, private outdoor pool, private indoor pool | pool
        pool table, billiard, snooker
        ping pong, table tennis
        hot tub, hottub, jacuzzi, whirlpool
        sauna
        bathtub, bath tub, tub, soak, take a bath, have a bath, hot bath, bubble bath, long bath > bathtub, bath tub, soaking tub
        gym, fitness, fitness center, fitness centre, fitness room > gym, fitness
        work out, working out, workout, exercise, exercising, lift weight, keep fit, stay fit > gym, fitness, exercise equipment
        balcony
        patio
        terrace > terrace | patio, balcony
        garden, backyard, back yard, yard, back garden, lawn > garden, backyard, back yard, yard
        outdoor space, outside space, sit outside, eat outside, dine outside, outdoor seating, outdoor area, fresh air > patio, balcony, terrace, garden, backyard, yard, deck, outdoor dining, outdoor furniture
        bbq, barbecue, barbeque, grill, grilling, bbq grill, cookout > bbq, barbecue, barbeque, grill
        tv, television, telly, watch tv, movie, film > tv, hdtv, television
        netflix, streaming > netflix | tv, hdtv
        game console, video game, gaming, playstation, xbox, nintendo > game console, playstation, xbox, nintendo
        board game
        piano
        bike, bicycle, cycling > bike, bicycle
        kayak, canoe, kayaking > kayak, canoe
        lake, lakeside, lakefront, lake access, swim in a lake, swim in the lake, lake swimming > lake access, lakefront, lakeside | lake view, waterfront
        beach, beach access > beach access, beachfront, private beach, beach
        beachfront, seafront, oceanfront, on the beach > beachfront, seafront, oceanfront | beach access, waterfront
        waterfront, by the water, on the water, near the water, waterside > waterfront, beachfront, lakefront, lake access
        sea view, ocean view, view of the sea, view of the ocean > sea view, ocean view | bay view, harbor view, harbour view, beach view, marina view
        water view, view of the water > sea view, ocean view, lake view, bay view, harbor view, harbour view, river view, canal view, marina view, water view
        skyline, skyline view, city view, city skyline view, view of the city > skyline view, city view
        mountain view
        ski in, ski in ski out, ski out
        self check in, self checkin, let myself in, let ourselves in, let ourself in, keyless, keyless entry, contactless, contactless check in, late check in, late arrival, arriving late, arrive late, check in late, getting in late, after midnight > self check in, self checkin, lockbox, keypad, smart lock, key safe, keyless, 24 hour front desk, 24 hour reception, 24 hour check in
        luggage, luggage storage, luggage dropoff, luggage drop, baggage, bag drop, bag storage, leave bag, leave our bag, leave my bag, drop bag, drop our bag, drop my bag, drop off our bag, drop off my bag, store our bag, store my bag > luggage, baggage
        blackout, blackout curtain, blackout blind, black out curtain, dark room, darkening shade > blackout, room darkening
        private entrance, own entrance, separate entrance, own front door > private entrance, separate entrance
        private bathroom, own bathroom, private bath, ensuite, en suite, attached bathroom > private bathroom, private bath, ensuite, en suite
        shared bathroom, shared bath, share a bathroom > shared bathroom, shared bath
        long term, long stay, longer stay, extended stay, long let > long term
        housekeeping, cleaning service, maid service > housekeeping, cleaning available, daily cleaning
        camera, security camera, cctv, surveillance > camera, cctv
        smoke alarm, smoke detector
        carbon monoxide alarm, carbon monoxide detector, co detector > carbon monoxide
        room safe, a safe, safe box, safety deposit box > safe
        first aid, first aid kit > first aid
        doorman, concierge, reception, front desk > doorman, concierge, reception, front desk, building staff
        airport shuttle, airport transfer, airport pickup
        entire place, whole place, entire home, whole home, entire, whole, to ourselves, to ourself, to myself, own place, self contained > entire, whole
        private room, own room, spare room, room in a home, room in a house, room in someone, room in a shared, homestay > private room
        shared room, share a room
        dorm, dorm bed, dormitory, bunk in a dorm, backpacker, backpacking > shared room, dorm, dormitory, hostel
        hotel room > hotel room, room in hotel, room in boutique hotel | hotel
        hotel > hotel, aparthotel
        boutique hotel
        serviced apartment, serviced flat, service apartment, aparthotel > serviced apartment, aparthotel
        hostel
        guest house, guesthouse
        apartment, flat > apartment, flat, rental unit, condo, condominium, loft
        house > house, entire home, entire townhouse, entire villa, entire cottage, entire bungalow, holiday home, vacation home
        boat, houseboat, house boat, yacht, sailboat > boat, houseboat, yacht
        room > room
        """

    /// A wish is not served by a word inside one of these.
    static let falseFriends = """
        pool table, hair dryer, blow dryer, outdoor kitchen, dish washer, microwave oven, toaster oven, pizza oven, wood stove, \
        rice cooker, slow cooker, pressure cooker, front desk, tour desk, ski lift, beach essential, beach towel, pool towel, \
        fireplace guard, barbecue utensil, stair gate, boat slip, boat dock, pet bowl, pet fee, breakfast bar, living room, \
        dining room, laundry room, fitness room, steam room, game room, locker room, room darkening, room service, \
        laundry detergent, bike storage, box office, post office, ac conditioner, wifi sound system, entire home apt, \
        guest house, house rule, flat screen, stationary bike, exercise bike, children s bike, bike rack
        """

    /// Nor by one before any of these: a "garden view" is no garden.
    static let distant = "view nearby"

    /// Kinds of stay, which narrow a search however few there are.
    static let kinds = """
        apartment flat condo house villa cottage cabin chalet bungalow loft studio townhouse penthouse guesthouse farmhouse \
        farm barn castle chateau mansion treehouse yurt tent igloo dome tipi caravan camper lodge inn motel resort riad \
        ryokan lighthouse windmill cave hut suite duplex capsule
        """
}
