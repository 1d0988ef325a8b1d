/// A set of saved listings, which remembers the order in which they were saved.
public struct Wishlist: Sendable {
    /// The oldest first.
    public private(set) var ids: [ListingID] = []
    private var members: Set<ListingID> = []

    public init() {}

    public init(_ ids: some Sequence<ListingID>) {
        for id in ids { insert(id) }
    }

    public var count: Int { ids.count }
    public var isEmpty: Bool { ids.isEmpty }

    public func contains(_ id: ListingID) -> Bool { members.contains(id) }

    public mutating func insert(_ id: ListingID) {
        if members.insert(id).inserted { ids.append(id) }
    }

    public mutating func remove(_ id: ListingID) {
        if members.remove(id) != nil { ids.removeAll { $0 == id } }
    }

    public mutating func toggle(_ id: ListingID) {
        if contains(id) { remove(id) } else { insert(id) }
    }
}

extension Wishlist: Hashable {
    /// As for any set, the order does not count.
    public static func == (left: Wishlist, right: Wishlist) -> Bool { left.members == right.members }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(members)
    }
}

extension Wishlist: Codable {
    private enum CodingKeys: CodingKey {
        case version, ids
    }

    private static let version = 1

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let version = try container.decode(Int.self, forKey: .version)
        guard version <= Self.version else {
            throw DecodingError.dataCorruptedError(
                forKey: .version, in: container,
                debugDescription: "This wishlist has version \(version); only up to \(Self.version) can be read")
        }
        self.init(try container.decode([ListingID].self, forKey: .ids))
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(Self.version, forKey: .version)
        try container.encode(ids, forKey: .ids)
    }
}
