import StayCatalog
import StayFormats
import StayIndex
import StayRules
import StaySnapshots
import StaySources
import StaySupport
import StayTracking

/// A catalog that has been read and indexed.
package struct LoadedCatalog: Sendable {
    package let snapshot: Snapshot
    /// Nil for a snapshot file, which is not read row by row.
    package let report: CatalogReport?
    /// Where its exchange rates are from, if that is a file.
    package let ratesFile: RatesFile?
    /// The config, calendars and feeds that it was made from.
    package var otherFiles: [String] = []
}

/// Turns a catalog in any format into a snapshot.
package enum CatalogLoader {
    /// Loads a file, a snapshot or a database server's URL once.
    package static func load(
        _ location: String, options: CatalogOptions = CatalogOptions(), for use: SnapshotFile.Use,
        log: Log = .standardError
    ) throws -> LoadedCatalog {
        var origin = Origin(location: location, options: options)
        return try open(location, options: options, for: use, log: log, origin: &origin).catalog
    }

    /// As `load`, for a process that answers one request and has many like it after it.
    package static func loadOrReuse(_ location: String, options: CatalogOptions, log: Log = .standardError) throws
        -> LoadedCatalog
    {
        guard Location.isFile(location), !SnapshotFile.isSnapshot(location),
            let kept = KeptIndex(location: location, options: options)
        else { return try load(location, options: options, for: .oneRequest, log: log) }
        if let known = try? kept.open(for: .oneRequest, options: options) { return known.catalog }
        FileStamp.awaitTick()
        var origin = Origin(location: location, options: options)
        let (catalog, follower) = try open(location, options: options, for: .oneRequest, log: log, origin: &origin)
        guard let report = catalog.report, origin.source?.areCurrent == true, origin.doubt(about: report) == nil else {
            return catalog
        }
        do {
            let note = KeptNote(
                origin: origin, report: report, ratesPath: catalog.ratesFile?.path, bookmark: try follower?.bookmark())
            try kept.keep(catalog.snapshot.merged(), noting: note)
        } catch {
            log.warning("index not kept for the next request", ["cause": "\(error)"])
        }
        return catalog
    }

    /// - Parameter origin: Gains the files beside `location` that are known to matter, even if this throws.
    static func open(
        _ location: String, options: CatalogOptions, for use: SnapshotFile.Use, log: Log, origin: inout Origin
    ) throws -> (catalog: LoadedCatalog, follower: (any DatabaseFollower)?) {
        for _ in 1..<5 {
            do {
                return try openOnce(location, options: options, for: use, log: log, origin: &origin)
            } catch is TornReading {}
        }
        return try openOnce(location, options: options, for: use, log: log, origin: &origin)
    }

    private static func openOnce(
        _ location: String, options: CatalogOptions, for use: SnapshotFile.Use, log: Log, origin: inout Origin
    ) throws -> (catalog: LoadedCatalog, follower: (any DatabaseFollower)?) {
        let follower = try Location.follower(at: location, options: options)
        if follower == nil, SnapshotFile.isSnapshot(location) {
            return (try openSnapshot(at: location, options: options, for: use, log: log), nil)
        }
        let reader = try follower?.reader ?? CatalogReader(location: location, options: options)
        origin.add(reader.watchedFiles)
        func newBuilder() throws -> BackgroundBuilder {
            try BackgroundBuilder(settings: reader.settings, budget: options.memoryBudget)
        }
        var builder = try newBuilder()
        let report =
            try follower?.read(builder.add)
            ?? reader.read({ try builder.add($0) }, startingOver: { builder = try newBuilder() })
        let catalog = LoadedCatalog(
            snapshot: Snapshot(try builder.finish()), report: report, ratesFile: reader.ratesFile,
            otherFiles: reader.watchedFiles)
        return (catalog, follower)
    }

    private static func openSnapshot(at path: String, options: CatalogOptions, for use: SnapshotFile.Use, log: Log)
        throws -> LoadedCatalog
    {
        let snapshot = try SnapshotFile.open(path, for: use, log: log, budget: options.memoryBudget)
        try options.requireHonoured(by: snapshot, at: path)
        guard let ratesPath = try RatesFile.path(in: options) else {
            return LoadedCatalog(snapshot: snapshot, report: nil, ratesFile: nil)
        }
        do {
            let file = try options.ratesMemory.file(at: ratesPath, for: snapshot.settings.currency)
            try file.requireRates(for: snapshot)
            return LoadedCatalog(snapshot: snapshot.with(file.rates), report: nil, ratesFile: file)
        } catch {
            log.error("exchange rates not read; the snapshot's own are in service", ["cause": "\(error)"])
            let compiled = snapshot.settings.exchangeRates.map {
                RatesFile(
                    path: ratesPath, rates: $0, modificationTime: (try? InputFile(path: path))?.modificationTime ?? 0)
            }
            return LoadedCatalog(snapshot: snapshot, report: nil, ratesFile: compiled)
        }
    }
}
