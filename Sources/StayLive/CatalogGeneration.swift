import StayCatalog
import StayIndex
import StaySupport
import StayTracking

/// One full load of a catalog, and the changes that have been applied to it since.
final class CatalogGeneration {
    /// What requests read.
    enum Index: Sendable {
        case fixed(Snapshot)
        case changing(IndexWriter)

        var snapshot: Snapshot {
            switch self {
            case .fixed(let snapshot): snapshot
            case .changing(let writer): writer.snapshot
            }
        }
    }

    enum Update {
        case none
        case applied(listings: Int, problems: [CatalogProblem])
        /// The source has changed in a way that takes a full load, for this reason.
        case outdated(String)
    }

    let index: Index
    let report: CatalogReport?
    let tail: FileTail?
    /// Nil unless the source is a database.
    let follower: (any DatabaseFollower)?
    /// As a full load would find them now.
    private(set) var skippedRows: Int
    private(set) var lost: LostListings
    /// Once a change has been missed, applying later ones would show a state that the source never had.
    private var outdatedBecause: String?

    init(location: String, options: CatalogOptions, log: Log, watchedFiles: inout [String]) throws {
        let loaded = try CatalogLoader.open(
            location, options: options, for: .serving, log: log, watchedFiles: &watchedFiles)
        report = loaded.catalog.report
        skippedRows = report?.skippedRows ?? 0
        lost = report?.lost ?? LostListings()
        follower = loaded.follower
        index =
            follower?.tracking == .on
            ? .changing(IndexWriter(loaded.catalog.snapshot)) : .fixed(loaded.catalog.snapshot)
        tail = FileTail(path: location, report: report)
    }

    /// Takes in what the database has committed since the last call.
    func update() throws -> Update {
        switch try follower?.nextChange() ?? .none {
        case .none: return .none
        case .everything(let reason): return outdate(reason)
        case .listings(let upserts, let removals, let report):
            guard outdatedBecause == nil, case .changing(let writer) = index else {
                return outdate("the database changed")
            }
            let snapshot = writer.snapshot
            let removed = removals.count(where: snapshot.contains)
            // A full load refuses an empty source, which is far more often an accident than the truth.
            if upserts.isEmpty, removed > 0, removed == snapshot.listingCount {
                return outdate("every listing was removed")
            }
            writer.apply(upserts: upserts, removals: removals)
            skippedRows += lost.replace(upserts.map(\.id) + removals, with: report.lost)
            return .applied(listings: upserts.count + removed, problems: report.problems)
        }
    }

    private func outdate(_ reason: String) -> Update {
        outdatedBecause = outdatedBecause ?? reason
        return .outdated(outdatedBecause ?? reason)
    }
}
