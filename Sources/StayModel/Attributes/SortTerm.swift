/// One step of an order: a `SortKey`, or an attribute with a direction, as `SearchAttribute.descending` gives.
public struct SortTerm: RawRepresentable, Hashable, Codable, Sendable {
    package enum Kind: Hashable, Sendable {
        case key(SortKey)
        case attribute(String, isDescending: Bool)
    }

    package let kind: Kind

    package init(kind: Kind) {
        self.kind = kind
    }

    public init(_ key: SortKey) {
        kind = .key(key)
    }

    /// Reads a `SortKey`, `NAME:asc` or `NAME:desc`.
    public init?(rawValue: String) {
        if let key = SortKey(rawValue: rawValue) {
            self.init(key)
            return
        }
        guard let colon = rawValue.utf8.lastIndex(of: UInt8(ascii: ":")), colon > rawValue.startIndex,
            let isDescending = [":asc": false, ":desc": true][String(rawValue[colon...])]
        else { return nil }
        self.init(kind: .attribute(String(rawValue[..<colon]), isDescending: isDescending))
    }

    public var rawValue: String {
        switch kind {
        case .key(let key): key.rawValue
        case .attribute(let name, let isDescending): name + (isDescending ? ":desc" : ":asc")
        }
    }

    /// Nil for an attribute.
    public var key: SortKey? {
        if case .key(let key) = kind { key } else { nil }
    }
}
