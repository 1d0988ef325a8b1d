import StayIndex
import StayModel
import StaySupport

extension SearchQuery {
    /// The same for queries with the same matches in the same order, however they are spelled or paged.
    var fingerprint: Int {
        var buffer = ByteBuffer()
        func add(_ numbers: Int?...) {
            for number in numbers { buffer.append(optionalNumber: number) }
        }
        func add(_ numbers: Double?...) {
            for number in numbers { buffer.append(varint: (number ?? .infinity).bitPattern) }
        }
        func add(anyOrder members: [[UInt8]]) {
            let hashes = members.map { Hashing.hash($0) }.sorted()
            for index in hashes.indices where index == 0 || hashes[index] != hashes[index - 1] {
                buffer.append(varint: hashes[index])
            }
            buffer.append(0)
        }
        let criteria = Criteria(self)
        let box = filter.boundingBox
        for amount in [filter.minPrice, filter.maxPrice, filter.minTotal, filter.maxTotal] {
            add(amount.map { Int($0.whole) }, amount?.nanos)
        }
        add(filter.minGuests, filter.children, filter.pets, filter.minBedrooms, filter.ids?.count)
        add(filter.dateRange?.checkIn.number, filter.dateRange?.nights, filter.nights)
        add(filter.minRating, filter.near?.latitude, filter.near?.longitude, filter.radiusKm)
        add(box?.west, box?.south, box?.east, box?.north)
        add(anyOrder: filter.requiredAmenities.map(Folding.label))
        add(anyOrder: criteria.categories)
        add(anyOrder: filter.ids?.map { Array($0.identity.utf8) } ?? [])
        for token in criteria.text.tokens { token.bytes.withBytes { buffer.append(run: $0) } }
        buffer.append(0)
        for key in sort.isEmpty ? [.recommended] : sort { buffer.append(string: key.rawValue) }
        return Int(buffer.withBytes { Hashing.hash($0) } >> 16)
    }
}
