import StaySupport

/// What one mistyped word of a query was taken for. That depends on the whole catalog, so a cursor keeps it.
struct Mending {
    /// Its place among the query's terms.
    let place: Int
    /// One word, or two that were run together.
    let meant: [[UInt8]]
}

extension Mending {
    init?(from reader: inout ByteReader) {
        place = reader.number()
        meant = [reader.run().array, reader.run().array].filter { !$0.isEmpty }
        // A cursor can be forged.
        guard !meant.isEmpty, meant.allSatisfy({ String(validating: $0, as: UTF8.self) != nil }) else { return nil }
    }

    func append(to buffer: inout ByteBuffer) {
        buffer.append(number: place)
        for word in (meant + [[]]).prefix(2) { word.withBytes { buffer.append(run: $0) } }
    }
}
