/// The order of `sort=name`, on the server and on a device.
package enum NameOrder {
    package static let comparedBytes = 256

    /// Bytes that sort as the name should. Each run of digits leads with its length, so Cabin 2 is before Cabin 10.
    package static func key(of folded: [UInt8]) -> [UInt8] {
        let zero = UInt8(ascii: "0")
        guard folded.count > comparedBytes || folded.contains(where: { $0 &- zero < 10 }) else { return folded }
        var key: [UInt8] = []
        key.reserveCapacity(min(folded.count, comparedBytes) + 4)
        /// Where the length of the present run is. It counts from one.
        var length: Int?
        for byte in folded {
            guard key.count < comparedBytes else { break }
            guard byte &- zero < 10 else {
                length = nil
                key.append(byte)
                continue
            }
            let place = length ?? key.count + 1
            if length == nil {
                key.append(zero)
                key.append(1)
                length = place
            }
            guard byte != zero || key[place] > 1 else { continue }
            key[place] += 1
            key.append(byte)
        }
        if key.count > comparedBytes { key.removeLast(key.count - comparedBytes) }
        return key
    }
}
