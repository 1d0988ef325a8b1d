import StayModel
import StaySystem

extension Request {
    /// A number that requests share when they ask for the same kind of work, and so tend to cost the same.
    ///
    /// It covers which parameters there are, what is sorted and counted, and the rough size of each other value. It
    /// leaves out the place, the dates, the words and the names that no route reads. It takes one pass over the query.
    package var shape: UInt64 {
        var shape: UInt64 = scope == nil ? 0 : 1
        queryString.forEachPiece(between: "&") { item in
            guard let parameter = item.parameter else { return }
            let value = item.part(min(item.nameLength + 1, item.count)..<item.count)
            let detail =
                switch parameter {
                // Each value is another kind of work.
                case .sort, .facets, .rooms: Self.hash(value)
                // The cost grows with the number, and so tenfold with each digit.
                case .page, .offset, .limit, .pageSize, .perPage: UInt64(value.count)
                default: UInt64(Self.sizeClass(of: value))
                }
            // A sum, since the order of parameters changes nothing.
            shape &+= Self.mixed(Self.mixed(UInt64(parameter.rawValue + 1)) &+ detail)
        }
        return shape
    }

    /// Doubles in width from 16 bytes on.
    private static func sizeClass(of value: Bytes) -> Int {
        Int.bitWidth - (value.count / 16).leadingZeroBitCount
    }

    private static func hash(_ bytes: some Sequence<UInt8>) -> UInt64 { bytes.reduce(1) { mixed($0 ^ UInt64($1)) } }

    private static func mixed(_ value: UInt64) -> UInt64 {
        let product = value &* 0x9E37_79B9_7F4A_7C15
        return product ^ product >> 29
    }
}
