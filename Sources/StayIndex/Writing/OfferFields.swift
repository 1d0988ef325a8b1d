import StayRecords
import StayRules
import StaySupport

/// Builds the columns of the offers' attributes.
struct OfferFields {
    /// A hotel whose offers would together repeat more bytes of labels goes into `SharedLabels`.
    private static let mostRepeatedBytes = 256 << 10

    private let schema: Schema
    /// By tag.
    private var columns: [(any FieldColumnBuilder)?]
    private let holdsLabels: [Bool]
    private var sharedLabels: [Int: SharedLabels.Builder] = [:]
    /// By the offset of a hotel's record.
    private var sharesLabels: [Int: Bool] = [:]
    /// About what `build` will copy of the labels so far.
    private(set) var labelBytes = 0

    init(_ schema: Schema, shape: Shape) {
        self.schema = schema
        columns = Array(repeating: nil, count: schema.tagCount)
        for field in schema.attributes { columns[field.tag] = FieldColumn.builder(for: field, shape: shape) }
        holdsLabels = columns.map { $0 is LabelIndex.Builder }
    }

    /// - Parameter offset: Tells the record from all others.
    mutating func add(_ key: Offer.Key, of record: ListingRecord, at offset: Int, row: Int) {
        if sharesLabels[offset] == nil { sharesLabels[offset] = repeatedBytes(of: record) > Self.mostRepeatedBytes }
        let isShared = sharesLabels[offset] == true
        var replaced = SIMD8<UInt64>.zero
        func add(_ layer: ListingRecord?, of owner: SharedLabels.Builder.Owner) {
            layer?.forEachField { member in
                let bit: UInt64 = member.tag == StandardField.amenities.tag ? 0 : 1 &<< UInt64(member.tag)
                guard replaced[member.tag >> 6] & bit == 0, let column = columns[member.tag] else { return }
                replaced[member.tag >> 6] |= bit
                if isLabels(member) {
                    labelBytes += isShared ? 4 : (member.run?.count ?? 0) / 4
                    guard !isShared else { return sharedBuilder(tag: member.tag).add(member, of: owner, row: row) }
                }
                // Filters only ask whether an offer has a text.
                let isText = member.tag >= Schema.firstDeclaredTag && schema[tag: member.tag].type == .text
                let someText = TaggedMember(tag: member.tag, number: 0, run: Bytes(literal: #""":"""#))
                column.add(isText ? someText : member, row: row, isPadding: false)
            }
        }
        let hotel = record.lists.hotel
        add(key.plan.map { hotel.layer(.ratePlan, at: $0) }, of: .init(record: offset, plan: key.plan))
        add(key.room.map { hotel.layer(.roomType, at: $0) }, of: .init(record: offset, room: key.room))
        add(record, of: .init(record: offset))
    }

    func build(into sections: SectionWriter) {
        for column in columns { column?.build(into: sections) }
        for (tag, builder) in sharedLabels { builder.build(tag: tag, into: sections) }
    }

    private func isLabels(_ member: TaggedMember) -> Bool {
        member.run != nil && holdsLabels[member.tag]
    }

    private mutating func sharedBuilder(tag: Int) -> SharedLabels.Builder {
        if let known = sharedLabels[tag] { return known }
        let builder = SharedLabels.Builder()
        sharedLabels[tag] = builder
        return builder
    }

    /// An upper bound. A single offer repeats nothing.
    private func repeatedBytes(of hotel: ListingRecord) -> Int {
        func most(in layers: [ListingRecord]) -> Int {
            layers.reduce(0) { most, layer in
                var bytes = 0
                layer.forEachField { bytes += isLabels($0) ? $0.run?.count ?? 0 : 0 }
                return max(most, bytes)
            }
        }
        let (rooms, plans) = (hotel.lists.hotel.layers(.roomType), hotel.lists.hotel.layers(.ratePlan))
        return (most(in: [hotel]) + most(in: rooms) + most(in: plans)) * (max(1, rooms.count) * max(1, plans.count) - 1)
    }
}
