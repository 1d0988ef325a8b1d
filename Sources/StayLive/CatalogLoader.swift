import StayCatalog
import StayIndex
import StayRules
import StaySnapshots
import StaySupport
import StayTracking

/// A catalog that has been read and indexed.
package struct LoadedCatalog: Sendable {
    package let snapshot: Snapshot
    /// Nil for a snapshot file, which is not read row by row.
    package let report: CatalogReport?
}

/// Turns a catalog in any format into a snapshot.
package enum CatalogLoader {
    /// Loads a file, a snapshot or a `postgresql://` URL once. `options` do not apply to a snapshot.
    package static func load(
        _ location: String, options: CatalogOptions = CatalogOptions(), for use: SnapshotFile.Use,
        log: Log = .standardError
    ) throws -> LoadedCatalog {
        var watchedFiles: [String] = []
        return try open(location, options: options, for: use, log: log, watchedFiles: &watchedFiles).catalog
    }

    /// - Parameter watchedFiles: Gains the files beside `location` that are known to matter, even if this throws.
    static func open(
        _ location: String, options: CatalogOptions, for use: SnapshotFile.Use, log: Log, watchedFiles: inout [String]
    ) throws -> (catalog: LoadedCatalog, follower: (any DatabaseFollower)?) {
        if let follower = try databaseFollower(at: location, options: options) {
            watchedFiles += follower.reader.watchedFiles
            return (
                try index(settings: follower.reader.settings, within: options.memoryBudget, follower.read), follower
            )
        }
        if SnapshotFile.isSnapshot(location) {
            if options.configPath != nil || options.feedFolder != nil || !options.publish.isEmpty
                || options.idsAsStrings
            {
                log.warning(
                    "--config, --feeds, --publish and --ids-as-strings do not change a snapshot; give them to compile")
            }
            let snapshot = try SnapshotFile.open(location, for: use, log: log, budget: options.memoryBudget)
            return (LoadedCatalog(snapshot: snapshot, report: nil), nil)
        }
        let reader = try CatalogReader(location: location, options: options)
        watchedFiles += reader.watchedFiles
        return (try index(settings: reader.settings, within: options.memoryBudget, reader.read), nil)
    }

    private static func index(
        settings: CatalogSettings, within budget: MemoryBudget,
        _ read: ((Listing) throws -> Void) throws -> CatalogReport
    ) throws -> LoadedCatalog {
        let builder = try BackgroundBuilder(settings: settings, budget: budget)
        let report = try read(builder.add)
        return LoadedCatalog(snapshot: Snapshot(try builder.finish()), report: report)
    }
}
