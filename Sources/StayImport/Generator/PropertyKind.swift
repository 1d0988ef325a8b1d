/// A category of stay, and what is usual for it.
struct PropertyKind: Sendable {
    let category: String
    let share: Double
    /// Against a flat of the same size.
    let priceFactor: Double
    let bedrooms: ClosedRange<Int>
    /// What titles call it.
    let nouns: [String]
    /// Amenities that it nearly always has.
    var hallmarks: Set<String> = []
    /// One room in a place that others run, cleaned every day or by the host.
    var isRoom = false

    static let all = WeightedOptions([
        PropertyKind(
            category: "Apartment", share: 40, priceFactor: 1, bedrooms: 1...3,
            nouns: ["apartment", "apartment", "flat", "condo", "duplex", "pied-à-terre"], hallmarks: ["Kitchen"]),
        PropertyKind(
            category: "Room", share: 15, priceFactor: 0.45, bedrooms: 1...1,
            nouns: ["room", "double room", "guest room", "ensuite"], isRoom: true),
        PropertyKind(category: "Studio", share: 13, priceFactor: 0.9, bedrooms: 0...0, nouns: ["studio"]),
        PropertyKind(
            category: "House", share: 11, priceFactor: 1.05, bedrooms: 2...5,
            nouns: ["house", "townhouse", "family home"], hallmarks: ["Kitchen", "Washer"]),
        PropertyKind(
            category: "Hotel", share: 7, priceFactor: 1.1, bedrooms: 1...1,
            nouns: ["hotel room", "suite", "boutique room"], hallmarks: ["Breakfast", "Elevator"], isRoom: true),
        PropertyKind(
            category: "Loft", share: 5, priceFactor: 1.25, bedrooms: 1...2, nouns: ["loft", "attic loft", "atelier"]),
        PropertyKind(
            category: "Villa", share: 3, priceFactor: 1.7, bedrooms: 3...6, nouns: ["villa", "residence"],
            hallmarks: ["Kitchen", "Pool", "Garden", "Parking"]),
        PropertyKind(
            category: "Cottage", share: 3, priceFactor: 0.95, bedrooms: 1...3,
            nouns: ["cottage", "bungalow", "coach house"], hallmarks: ["Garden"]),
        PropertyKind(
            category: "Penthouse", share: 2, priceFactor: 2.1, bedrooms: 1...4, nouns: ["penthouse"],
            hallmarks: ["Balcony", "City view", "Elevator"]),
        PropertyKind(
            category: "Houseboat", share: 1, priceFactor: 1.3, bedrooms: 1...2, nouns: ["houseboat", "barge"],
            hallmarks: ["Waterfront"]),
    ]) { $1.share }
}
