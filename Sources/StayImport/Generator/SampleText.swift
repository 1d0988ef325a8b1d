/// The amenities and titles of generated listings.
enum SampleText {
    struct Amenity: Sendable {
        let name: String
        /// The share of listings that have it.
        let share: Double
        /// How a title boasts of it.
        let boast: String?

        init(_ name: String, _ share: Double, _ boast: String? = nil) {
            self.name = name
            self.share = share
            self.boast = boast
        }
    }

    static let amenities = [
        Amenity("Wifi", 0.94), Amenity("Kitchen", 0.55), Amenity("Heating", 0.72), Amenity("TV", 0.7),
        Amenity("Hair dryer", 0.68), Amenity("Washer", 0.56), Amenity("Air conditioning", 0.55), Amenity("Iron", 0.58),
        Amenity("Smoke alarm", 0.62), Amenity("Coffee maker", 0.48), Amenity("Microwave", 0.46),
        Amenity("Workspace", 0.42, "with a desk"), Amenity("Self check-in", 0.4), Amenity("Dishwasher", 0.33),
        Amenity("Elevator", 0.28), Amenity("Parking", 0.27, "with parking"), Amenity("Dryer", 0.27),
        Amenity("Balcony", 0.26, "with a balcony"), Amenity("Bathtub", 0.22), Amenity("Private entrance", 0.21),
        Amenity("Luggage drop-off", 0.18), Amenity("Crib", 0.15), Amenity("High chair", 0.12),
        Amenity("Garden", 0.1, "with a garden"), Amenity("City view", 0.1, "with skyline views"),
        Amenity("Gym", 0.08, "with a gym"), Amenity("BBQ grill", 0.08), Amenity("Pool", 0.07, "with a pool"),
        Amenity("Breakfast", 0.06, "with breakfast"), Amenity("Step-free access", 0.06),
        Amenity("Fireplace", 0.05, "with a fireplace"), Amenity("Roof terrace", 0.045, "with a roof terrace"),
        Amenity("Airport shuttle", 0.04), Amenity("Bikes", 0.035, "with bikes"), Amenity("Game console", 0.03),
        Amenity("Hot tub", 0.03, "with a hot tub"), Amenity("EV charger", 0.025),
        Amenity("Waterfront", 0.02, "on the water"), Amenity("Sauna", 0.015, "with a sauna"),
        Amenity("Piano", 0.01, "with a piano"),
    ]

    private static let adjectives = [
        "Bright", "Bright", "Cozy", "Cozy", "Cozy", "Modern", "Modern", "Charming", "Charming", "Spacious", "Quiet",
        "Sunny", "Stylish", "Elegant", "Central", "Renovated", "Airy", "Peaceful", "Lovely", "Historic", "Designer",
        "Romantic", "Colorful", "Minimalist", "Classic", "Leafy", "Restful", "Hidden", "Artist's", "Art Deco",
        "Mid-century", "Light-filled", "Welcoming", "Comfortable", "Serene", "Bohemian", "Rustic", "Chic",
    ]

    private static let surroundings = [
        "near the metro", "by the park", "near the station", "by the market", "near the old town", "on a quiet street",
        "near the museums", "close to cafés", "near the university", "off the main square", "by the river",
        "near the cathedral", "above a bakery", "on a courtyard", "near the theaters", "for long stays",
    ]

    /// `wealth` scales the odds of the rarer amenities.
    static func amenities(for kind: PropertyKind, wealth: Double, with dice: inout Dice) -> [Amenity] {
        amenities.filter { amenity in
            let usual = amenity.share < 0.5 ? amenity.share * wealth : amenity.share
            return dice.chance(kind.hallmarks.contains(amenity.name) ? 0.95 : usual)
        }
    }

    /// A title that claims only what the listing has.
    static func title(
        for kind: PropertyKind, bedrooms: Int, amenities: [Amenity], in neighbourhood: String, with dice: inout Dice
    ) -> String {
        let adjective = dice.pick(adjectives)
        let noun = dice.pick(kind.nouns)
        let boasts = amenities.compactMap(\.boast)
        let feature = dice.pick(boasts.isEmpty || dice.chance(0.4) ? surroundings : boasts)
        let sized = bedrooms > 1 && dice.chance(0.4) ? "\(bedrooms)-bedroom \(noun)" : noun
        return switch dice.roll(1...6) {
        case 1, 2: "\(adjective) \(sized) \(feature)"
        case 3: "\(adjective) \(sized) in \(neighbourhood)"
        case 4: "\(neighbourhood) \(sized) \(feature)"
        case 5: "\(adjective) \(neighbourhood) \(noun) \(feature)"
        default: "\(adjective) \(sized) \(feature), \(neighbourhood)"
        }
    }
}
