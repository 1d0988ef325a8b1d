/// Who sleeps in one room, written `2-4,11` for two adults with children of 4 and 11.
public struct Occupancy: Hashable, Codable, Sendable {
    public static let childAges = 0...17

    /// At least one.
    public var adults: Int
    /// In years, each within `Occupancy.childAges`.
    public var childAges: [Int]

    public init(adults: Int, childAges: [Int] = []) {
        self.adults = adults
        self.childAges = childAges
    }

    public var guests: Int { adults + childAges.count }
}

extension Occupancy: LosslessStringConvertible {
    /// Reads the form alone. The server also holds the numbers to their limits.
    public init?(_ text: String) {
        func number(_ digits: Substring.UTF8View) -> Int? {
            let digits = digits.split(separator: UInt8(ascii: " "))
            guard digits.count == 1, digits[0].count < 10, digits[0].allSatisfy({ $0 &- 0x30 < 10 }) else { return nil }
            return digits[0].reduce(0) { $0 * 10 + Int($1 - 0x30) }
        }
        let parts = text[...].utf8.split(separator: UInt8(ascii: "-"), maxSplits: 1, omittingEmptySubsequences: false)
        let ages = parts.dropFirst().flatMap {
            $0.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false)
        }
        guard let adults = number(parts[0]), case let known = ages.compactMap(number), known.count == ages.count else {
            return nil
        }
        self.init(adults: adults, childAges: known)
    }

    public var description: String {
        childAges.isEmpty ? "\(adults)" : "\(adults)-\(childAges.map(String.init).joined(separator: ","))"
    }
}
