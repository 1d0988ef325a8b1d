import StaySupport

/// A common amenity, and how to tell it in a host's wording.
///
/// English puts the thing last: a "shared outdoor pool" is a pool, and a "pool table" is a table. So a name is judged
/// by how it ends, once the details after a dash, a colon or "with" are cut off.
struct UsualAmenity {
    let name: String
    private let endings: [String]
    private let exceptions: [String]

    private init(_ name: String, _ otherEndings: [String] = [], unless exceptions: [String] = []) {
        self.name = name
        self.endings = ([name] + otherEndings).map(Self.spaced)
        self.exceptions = exceptions.map(Self.spaced)
    }

    /// Hosts type a brand before these, so only the very end of the name counts: "Sonos - wifi sound system".
    private static let branded = [
        UsualAmenity("Refrigerator", ["fridge"]), UsualAmenity("Oven", unless: ["microwave oven", "toaster oven"]),
        UsualAmenity("Stove", unless: ["wood stove"]), UsualAmenity("Sound system"), UsualAmenity("Shampoo"),
        UsualAmenity("Body soap"), UsualAmenity("Conditioner", unless: ["air conditioner", "AC conditioner"]),
    ]

    private static let plain = [
        UsualAmenity("Wifi", ["wi-fi", "wireless internet"]),
        UsualAmenity("Pool"), UsualAmenity("Hot tub", ["jacuzzi"]), UsualAmenity("Sauna"),
        UsualAmenity("Gym", ["gym in building"]),
        UsualAmenity("Kitchen", unless: ["outdoor kitchen"]),
        UsualAmenity("Washer", ["washer / dryer", "washing machine"], unless: ["dish washer"]),
        UsualAmenity("Dryer", unless: ["hair dryer"]),
        UsualAmenity("Air conditioning", ["AC", "AC unit"]), UsualAmenity("Heating"),
        UsualAmenity("TV", ["HDTV"]), UsualAmenity("Game console"), UsualAmenity("Coffee maker"),
        UsualAmenity("Dedicated workspace", ["workspace"]), UsualAmenity("Elevator", ["elevator in building"]),
        UsualAmenity("Smoke alarm", ["smoke detector"]),
        UsualAmenity("Carbon monoxide alarm", ["carbon monoxide detector"]),
        UsualAmenity("Patio or balcony", ["balcony"]), UsualAmenity("Backyard"), UsualAmenity("BBQ grill"),
        UsualAmenity("Indoor fireplace"), UsualAmenity("Crib"), UsualAmenity("High chair"), UsualAmenity("EV charger"),
        UsualAmenity("Breakfast"), UsualAmenity("Pets allowed"),
        UsualAmenity(
            "Parking", ["parking", "parking lot", "garage", "carport"].map { "\($0) on premises" },
            unless: ["street parking"]),
    ]

    static func names(for written: String) -> [String] {
        let whole = spaced(written)
        if let product = branded.first(where: { $0.endings.contains(where: whole.hasSuffix) }) {
            return product.matches(whole) ? [product.name] : []
        }
        let subject = subject(of: written)
        guard !subject.hasPrefix(" no ") else { return [] }
        let names = (branded + plain).filter { $0.matches(subject) }.map(\.name)
        return names == ["Parking"] && subject.hasPrefix(" free ") ? names + ["Free parking"] : names
    }

    private func matches(_ text: String) -> Bool {
        endings.contains(where: text.hasSuffix) && !exceptions.contains(where: text.hasSuffix)
    }

    private static func subject(of written: String) -> String {
        let words = written.prefix { $0 != ":" }.split(whereSeparator: \.isWhitespace)
        return spaced(words.prefix { !["-", "–", "—", "with"].contains($0) }.joined(separator: " "))
    }

    /// The folded words, each after a space, so that a suffix is always whole words.
    private static func spaced(_ text: String) -> String {
        Folding.tokens(text).map { " " + String(decoding: $0.bytes, as: UTF8.self) }.joined()
    }
}
