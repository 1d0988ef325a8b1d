import StayModel
import StayRules

/// Invents hotels: a median of three room types, seven at the 90th percentile and up to sixty, under about three plans.
struct SampleHotels: Sendable {
    static let schema = Schema(declaring: UsualAttributes.types.merging(["meals": .label]) { $1 })

    private static let typeCounts = WeightedOptions([
        (1...1, 14), (2...2, 20), (3...3, 20), (4...4, 14), (5...5, 10), (6...6, 8), (7...7, 5), (8...12, 7.5),
        (13...25, 1.3), (26...60, 0.2),
    ]) { _, option in option.1 }
    private static let grades: [(name: String, factor: Double)] = [
        ("Standard", 1), ("Superior", 1.2), ("Deluxe", 1.45), ("Economy", 0.85), ("Executive", 1.7), ("Garden", 1.1),
        ("Corner", 1.3), ("Club", 1.6), ("Premier", 1.9), ("Signature", 2.4),
    ]
    private static let beds: [(name: String, guests: Int, factor: Double)] = [
        ("double", 2, 1), ("twin", 2, 1), ("family room", 4, 1.55), ("single", 1, 0.7), ("triple", 3, 1.3),
        ("suite", 4, 2.1),
    ]
    private static let facilities: [(name: String, share: Double)] = [
        ("WiFi", 0.97), ("Elevator", 0.75), ("Air conditioning", 0.7), ("Parking", 0.45), ("Gym", 0.3), ("Pool", 0.22),
        ("Airport shuttle", 0.15),
    ]
    private static let comforts: [(name: String, share: Double)] = [
        ("Balcony", 0.25), ("City view", 0.3), ("Bathtub", 0.3),
    ]
    private static let names = [
        "Aurora", "Central", "Meridian", "Linden", "Harbour", "Regent", "Alba", "Park", "Juniper",
    ]

    /// Of all listings.
    let share: Double
    let year: SampleYear
    /// Whether there is a clock, which the rules that count days need.
    let hasTimeZone: Bool

    func hotel(number: Int, in city: City, with dice: inout Dice) -> Listing {
        let neighbourhood = dice.pick(city.neighbourhoods)
        let standing = 1 + 0.16 * dice.bell()
        let price = city.usualPrice * 0.8 * standing * standing
        var hotel = Listing(id: .integer(Int64(number)), position: number, pricePerNight: nil)
        hotel[text: .title] = "Hotel \(dice.pick(Self.names)) \(neighbourhood.name)"
        hotel[text: .place] = neighbourhood.place
        hotel[text: .category] = "Hotel"
        hotel[text: .taxRegion] = city.taxRegion
        hotel.location = city.location(in: neighbourhood, with: &dice)
        hotel.amenities = Self.facilities.filter { dice.chance($0.share) }.map(\.name)
        if dice.chance(0.4) {
            hotel[.guestsIncluded] = 2
            hotel[.extraGuestFee] = dollars(price * dice.between(0.1, 0.25))
        }
        UsualAttributes(instantBook: true, neighbourhood: neighbourhood.name, propertyType: "Hotel room")
            .add(to: &hotel, in: Self.schema)
        hotel.ratePlans = plans(at: price, with: &dice)
        let demand = dice.between(0.2, 0.6)
        let count = dice.roll(Self.typeCounts.draw(with: &dice).0)
        hotel.roomTypes = (0..<count).map { roomType(at: $0, price: price, in: city, demand: demand, with: &dice) }
        if hotel.ratePlans.count > 1, dice.chance(0.1) { addAgreedRates(to: &hotel, with: &dice) }
        if count > 2, hotel.ratePlans.count > 2, dice.chance(0.3) {
            hotel.ratePlans[hotel.ratePlans.count - 1].coveredRooms = Array(0..<(count + 1) / 2)
        }
        return hotel
    }

    private func roomType(at place: Int, price: Double, in city: City, demand: Double, with dice: inout Dice) -> Listing
    {
        let grade = Self.grades[(place + place / Self.beds.count / 5) % Self.grades.count]
        let bed = Self.beds[place % Self.beds.count]
        let own = price * grade.factor * bed.factor * dice.between(0.95, 1.05)
        var room = Listing(layer: Self.id("r", place))
        room[text: .title] = "\(grade.name) \(bed.name)"
        room[.pricePerNight] = dollars(own)
        room[.weekendPrice] = dice.maybe(0.5) { dollars(own * $0.between(1.05, 1.3)) }
        room[.guests] = bed.guests
        room[.roomCount] = dice.chance(0.47) ? dice.pick([2, 2, 3, 4, 6, 8, 12, 20]) : 1
        room.amenities = Self.comforts.filter { dice.chance($0.share) }.map(\.name)
        let rooms = room[.roomCount] ?? 1
        room.calendar = year.calendar(for: room, peakMonth: city.peakMonth, demand: demand, with: &dice)
            .filter { !$0.rules.noCheckIn }
        for index in room.calendar.indices where room.calendar[index].rules.blocked {
            room.calendar[index].rules.blocked = false
            room.calendar[index].rules.roomsBooked = Int32(dice.chance(0.4) ? rooms : dice.roll(1...rooms))
        }
        return room
    }

    private func plans(at price: Double, with dice: inout Dice) -> [Listing] {
        var plans: [Listing] = []
        func add(_ title: String, meals: String = "Room only", _ change: (inout Listing) -> Void) {
            var plan = Listing(layer: Self.id("p", plans.count))
            plan[text: .title] = title
            if let field = Self.schema.field(named: "meals") { plan[tag: field.tag] = .text(meals) }
            change(&plan)
            plans.append(plan)
        }
        add("Flexible") { $0[.freeCancellationDays] = hasTimeZone ? dice.pick([1, 2, 7]) : nil }
        if dice.chance(0.8) { add("Saver") { $0[.adjustPercent] = -10_000 * dice.pick([5, 8, 10, 10, 12, 15]) } }
        if dice.chance(0.7) {
            add("Bed and breakfast", meals: "Breakfast") {
                $0.rules.fees = [
                    Surcharge(name: "Breakfast", charge: .perGuestNight(dollars(price * dice.between(0.06, 0.14))))
                ]
            }
        }
        if dice.chance(0.25) { add("Half board", meals: "Half board") { $0[.adjustPerNight] = dollars(price * 0.4) } }
        if dice.chance(0.2) {
            add("Stay longer") { plan in
                plan[.minNights] = 3
                plan[.adjustPercent] = -10_000 * dice.pick([15, 18, 20])
            }
        }
        return plans
    }

    /// The second plan gets prices of its own for a season.
    private func addAgreedRates(to hotel: inout Listing, with dice: inout Dice) {
        let start = year.firstDay.advanced(by: dice.roll(0...270))
        for place in hotel.roomTypes.indices {
            let price = dollars(Double(hotel.roomTypes[place][.pricePerNight] ?? 0) / 100 * 0.82)
            hotel.roomTypes[place].planCalendars[1] = [
                CalendarEntry(start: start, end: start.advanced(by: 90), rules: DayRules(price: price))
            ]
        }
    }

    /// They sort as their places do, since PostgreSQL keeps no other order.
    private static func id(_ letter: String, _ place: Int) -> ListingID {
        .string("\(letter)\(place < 9 ? "0" : "")\(place + 1)")
    }
}
