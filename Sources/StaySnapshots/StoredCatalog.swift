import StayIndex
import StayRecords
import StayRules
import StaySystem

/// The sections of a snapshot file of any format that this build reads.
package struct StoredCatalog {
    let version: Int
    let sections: Sections

    /// The catalog in place, or nil if an older release indexed it, so that it needs `reindexed()`.
    package func opened() throws(SnapshotError.Cause) -> Snapshot? {
        guard try hasPresentIndex() else { return nil }
        let segment = Segment(sections: sections, settings: try CatalogSettings(encoded: sections.bytes("settings")))
        // Twice, since a snapshot reads some of the segment's columns, and then finds those of the scores.
        try sections.requireFit()
        let snapshot = Snapshot(segment)
        try sections.requireFit()
        return try snapshot.withKnownTimeZones()
    }

    /// The catalog with a new index, in memory. It takes about as long as compiling.
    /// - Precondition: The sections have been verified.
    func reindexed() throws(SnapshotError.Cause) -> Snapshot {
        defer { withExtendedLifetime(sections) {} }
        guard version > 1 else { return Snapshot(try Version1Reader.segment(from: sections)) }
        let builder = SegmentBuilder(settings: try CatalogSettings(encoded: sections.bytes("settings")))
        try sections.forEachRecord(startingAt: "occupied") { stored in
            guard version == 2 else { return builder.add(ListingRecord(startOf: stored)) }
            ListingRecord.upgraded(fromFormat2: stored).withBytes { builder.add(ListingRecord(startOf: $0)) }
        }
        return try Snapshot(builder.finish()).withKnownTimeZones()
    }

    private func hasPresentIndex() throws(SnapshotError.Cause) -> Bool {
        guard version > 1 else { return false }
        let revision = Array(sections.column("revision", count: Segment.revision.count) as Column<Int>)
        try sections.requireFit()
        // Its records may hold what is unknown here, such as a fee, and to leave that out would give wrong answers.
        guard zip(revision, Segment.revision).allSatisfy(<=) else { throw .newerRelease }
        return version == SnapshotFormat.version && revision == Segment.revision
    }
}

extension Snapshot {
    fileprivate func withKnownTimeZones() throws(SnapshotError.Cause) -> Snapshot {
        if let name = parts[0].segment.markets.unknownTimeZone { throw .unknownTimeZone(name) }
        return self
    }
}

extension Sections {
    func bytes(_ name: String) -> Bytes { (column(name) as Column<UInt8>).bytes }

    func requireFit() throws(SnapshotError.Cause) {
        if let misfit { throw .damaged("its section \(misfit) is missing or has the wrong size") }
    }

    /// Gives the bytes that start with the record of each row of a bitmap.
    func forEachRecord(
        startingAt bitmap: String, _ body: (Bytes) throws(SnapshotError.Cause) -> Void
    ) throws(SnapshotError.Cause) {
        let rows: Bitmap = column(bitmap)
        let offsets: Column<Int> = column("records.offsets")
        let records = bytes("records")
        try requireFit()
        for (row, offset) in offsets.enumerated() where row < rows.count * 64 && rows.contains(row: row) {
            guard records.indices.contains(offset) else { throw .damaged("a record is out of place") }
            try body(records.part(offset..<records.count))
        }
    }
}
