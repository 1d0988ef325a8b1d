import StayIndex
import StayRecords
import StaySupport

/// The layout of a snapshot file: a header, a table of sections, then the sections, each aligned to 64 bytes.
///
/// Numbers are little-endian. Every byte is covered by a checksum or must be zero. See docs/architecture.md.
package enum SnapshotFormat {
    package static let version = 3
    static let magic: [UInt8] = [0x89] + Array("STAYIDX".utf8)

    struct Header: BitwiseCopyable {
        var magic: UInt64
        var version: UInt32
        var sectionCount: UInt32
        var fileLength: Int
        /// Of the fields above and the table. The table has each section's checksum, so this identifies the file.
        var checksum: UInt64
    }

    private struct Entry: BitwiseCopyable {
        /// Padded with zeros.
        var name: (UInt64, UInt64, UInt64, UInt64)
        var length: Int
        var checksum: UInt64
    }

    static let headerLength = MemoryLayout<Header>.size

    /// Gives the file's bytes to `emit`, in order, and returns the checksum that identifies it.
    @discardableResult
    package static func write(_ snapshot: Snapshot, _ emit: (Bytes) throws -> Void) rethrows -> UInt64 {
        let segment = snapshot.merged()
        defer { withExtendedLifetime(segment) {} }
        let sections = segment.sections.contents.sorted { $0.key < $1.key }
        let table = sections.map { name, bytes in
            let padded = Array(name.utf8) + repeatElement(0, count: 32)
            return Entry(
                name: padded.withBytes { $0.load((UInt64, UInt64, UInt64, UInt64).self) }, length: bytes.count,
                checksum: Hashing.hash(bytes))
        }
        var position = headerLength + table.count * MemoryLayout<Entry>.stride
        var header = Header(
            magic: magic.withBytes { $0.load(UInt64.self) }, version: UInt32(version),
            sectionCount: UInt32(table.count), fileLength: table.reduce(position) { aligned($0) + $1.length },
            checksum: 0)
        header.checksum = table.withBytes { checksum(of: header, table: $0) }
        try withBytes(of: header, emit)
        try table.withBytes(emit)
        for (_, bytes) in sections {
            try [UInt8](repeating: 0, count: aligned(position) - position).withBytes(emit)
            try emit(bytes)
            position = aligned(position) + bytes.count
        }
        return header.checksum
    }

    /// Checks the start of a file against its length.
    static func header(from start: Bytes, fileLength: Int) throws(SnapshotError.Cause) -> Header {
        guard !start.isEmpty, zip(start, magic).allSatisfy(==) else { throw .notASnapshot }
        guard start.count >= headerLength else { throw .cutOff(length: fileLength, expected: nil) }
        let header = start.load(Header.self)
        guard header.version <= version else { throw .newerFormat(Int(header.version)) }
        guard fileLength >= header.fileLength else { throw .cutOff(length: fileLength, expected: header.fileLength) }
        guard fileLength == header.fileLength else { throw .damaged("it is longer than its header says") }
        return header
    }

    /// Finds a file's sections in place. They are aligned to 8 bytes or more, and `owner` keeps them alive.
    /// - Parameter verifying: Whether to check the sections too, at about 0.15 s a gigabyte.
    package static func read(
        _ file: Bytes, owner: AnyObject, verifying: Bool
    ) throws(SnapshotError.Cause) -> StoredCatalog {
        let header = try header(from: file, fileLength: file.count)
        var position = headerLength + Int(header.sectionCount) * MemoryLayout<Entry>.stride
        let table = Bytes(rebasing: file.prefix(position).dropFirst(headerLength))
        guard position <= file.count, header.checksum == checksum(of: header, table: table) else {
            throw .damaged("the checksum of its header does not match")
        }
        var sections: [String: Bytes] = [:]
        for offset in stride(from: 0, to: table.count, by: MemoryLayout<Entry>.stride) {
            let entry = table.load(Entry.self, at: offset)
            let name = withBytes(of: entry.name) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
            let start = aligned(position)
            guard entry.length >= 0, entry.length <= file.count - start else {
                throw .damaged("its section \(name) runs past the end")
            }
            let bytes = Bytes(rebasing: file[start..<start + entry.length])
            if verifying, Hashing.hash(bytes) != entry.checksum || file[position..<start].contains(where: { $0 != 0 }) {
                throw .damaged("the checksum of its section \(name) does not match")
            }
            guard sections.updateValue(bytes, forKey: name) == nil else {
                throw .damaged("it has two sections \(name)")
            }
            position = start + entry.length
        }
        return StoredCatalog(version: Int(header.version), sections: Sections(sections, owners: [owner]))
    }

    private static func checksum(of header: Header, table: Bytes) -> UInt64 {
        var header = header
        header.checksum = 0
        return Hashing.hash(table, seed: withBytes(of: header) { Hashing.hash($0) })
    }

    private static func aligned(_ position: Int) -> Int { (position + 63) & ~63 }
}
