import StayModel
import StaySupport

/// Where a walk through one query's results has got to, as a URL-safe token.
///
/// The token is base64url of: the format version, the page number, a hash of the query, a `Bookmark`, and a checksum.
/// It is not a secret: a forged one can only pick another place in the same results.
package struct Cursor {
    package enum Failure: Error {
        case damaged
        /// It belongs to other filters or another sort.
        case foreign
    }

    /// Raised with any change to the layout or to `Fingerprint`. A token of another version is refused.
    private static let version: UInt8 = 5
    private static let maxTokenBytes = 4_096
    private static let checksumBytes = 6

    /// The number of the page that it leads to.
    package let page: Int
    package let bookmark: Bookmark

    package init(page: Int, from bookmark: Bookmark) {
        self.page = page
        self.bookmark = bookmark
    }

    package init(token: String, for query: Fingerprint) throws(Failure) {
        guard token.utf8.count <= Self.maxTokenBytes, let bytes = Base64URL.decode(token) else { throw .damaged }
        let content = Array(bytes.dropLast(Self.checksumBytes))
        guard content.first == Self.version,
            bytes.suffix(Self.checksumBytes).elementsEqual(Self.checksum(content)),
            let (cursor, queryHash) = content.withBytes(Self.read)
        else { throw .damaged }
        guard queryHash == query.value else { throw .foreign }
        self = cursor
    }

    package func token(for query: Fingerprint) -> String {
        var buffer = ByteBuffer()
        buffer.append(Self.version)
        buffer.append(number: page)
        buffer.append(number: query.value)
        bookmark.wordWeights.withBytes { buffer.append(run: $0) }
        buffer.append(number: bookmark.mendings.count)
        for mending in bookmark.mendings { mending.append(to: &buffer) }
        buffer.append(number: bookmark.picked.count)
        for hash in bookmark.picked { buffer.append(number: hash) }
        if let position = bookmark.position {
            for index in position.values.indices { buffer.append(number: position.values[index]) }
            position.name.withBytes { buffer.append(run: $0) }
            if case .integer = position.id { buffer.append(0) } else { buffer.append(1) }
            buffer.append(string: position.id.description)
        }
        let content = buffer.bytes
        return Base64URL.encode(content + Self.checksum(content))
    }

    private static func read(_ bytes: Bytes) -> (Cursor, queryHash: Int)? {
        var reader = ByteReader(bytes)
        _ = reader.byte()
        let page = reader.number()
        let queryHash = reader.number()
        var bookmark = Bookmark()
        bookmark.wordWeights = reader.run().array
        guard case let mended = reader.number(), (0...SearchLimits.maxTextBytes).contains(mended) else { return nil }
        for _ in 0..<mended {
            guard let mending = Mending(from: &reader) else { return nil }
            bookmark.mendings.append(mending)
        }
        guard case let count = reader.number(), (0...Matches.variedCount).contains(count) else { return nil }
        bookmark.picked = (0..<count).map { _ in reader.number() }
        if bookmark.picked.isEmpty || !reader.isAtEnd {
            let values = SIMD3(reader.number(), reader.number(), reader.number())
            let name = [UInt8](reader.run())
            let isString = reader.byte() != 0
            let text = reader.string()
            guard let id = isString ? .string(text) : Int64(text).map(ListingID.integer) else { return nil }
            bookmark.position = SortPosition(values: values, name: name, id: id)
        }
        guard !reader.isOverrun, reader.isAtEnd, (2...Int(Int32.max)).contains(page) else { return nil }
        return (Cursor(page: page, from: bookmark), queryHash)
    }

    private static func checksum(_ content: [UInt8]) -> [UInt8] {
        withBytes(of: Hashing.hash(content).littleEndian) { Array($0.prefix(checksumBytes)) }
    }
}
