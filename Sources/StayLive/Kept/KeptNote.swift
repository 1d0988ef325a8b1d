import StayCatalog
import StaySupport
import StayTracking

/// All that is known of a kept index, and that a fresh load would have told.
struct KeptNote: Sendable {
    var origin: Origin
    var report: CatalogReport
    var ratesPath: String?
    /// Nil unless the source is a database.
    var bookmark: Bookmark?
    /// `SnapshotFile.identity`.
    var index: UInt64 = 0

    var isTracked: Bool { bookmark?.place.isEmpty == false }

    /// Why it is of no more use.
    var doubt: String? {
        origin.doubt(about: report) ?? (isTracked || origin.source?.areCurrent == true ? nil : "the source changed")
    }
}

extension KeptNote {
    /// It starts with a checksum of the rest, which is seeded with this so that no other layout passes.
    private static let layout: UInt64 = 1

    var encoded: [UInt8] {
        var body = ByteBuffer()
        origin.write(to: &body)
        report.write(to: &body)
        body.append(optional: ratesPath) { $0.append(string: $1) }
        body.append(optional: bookmark) { buffer, bookmark in
            buffer.append(varint: bookmark.terms)
            buffer.append(strings: bookmark.place)
            buffer.append(list: bookmark.changed) { $0.append(id: $1) }
        }
        body.append(varint: index)
        return withBytes(of: body.withBytes { Hashing.hash($0, seed: Self.layout) }, \.array) + body.bytes
    }

    /// Nil if it is damaged.
    init?(encoded bytes: Bytes) {
        guard bytes.count > 8, case let body = bytes.part(8..<bytes.count),
            bytes.load(UInt64.self) == Hashing.hash(body, seed: Self.layout)
        else { return nil }
        var reader = ByteReader(body)
        origin = Origin(from: &reader)
        report = CatalogReport(from: &reader)
        ratesPath = reader.optional { $0.string() }
        bookmark = reader.optional { reader in
            var bookmark = Bookmark(terms: UInt64(truncatingIfNeeded: reader.number()), place: reader.strings())
            bookmark.changed = reader.list { $0.id() }
            return bookmark
        }
        index = UInt64(truncatingIfNeeded: reader.number())
    }
}
