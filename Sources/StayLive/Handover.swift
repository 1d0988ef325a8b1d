import StayModel

/// Decides when a catalog that has just loaded may take the place of the one in service.
///
/// That one went on taking edits during the load. The new one must read those listings again first, or a stay that was
/// booked meanwhile would come back.
struct Handover {
    enum Verdict: Equatable {
        case ready
        /// Ask again after the next update of the catalog in service.
        case catchingUp
        /// The new catalog cannot come to hold what is being served.
        case overtaken
    }

    /// The listings that the catalog in service has changed, and that the new one has not read since.
    private var owed: Set<ListingID> = []
    /// Whether those changes went beyond closing nights, which is all that an outdated catalog can repeat.
    private var owesWholeListings = false

    /// Takes each update of the catalog in service, from the start of the load on.
    mutating func note(_ update: CatalogGeneration.Update) {
        owed.formUnion(update.changed)
        if update.fullLoadReason == nil, !update.changed.isEmpty { owesWholeListings = true }
    }

    /// Brings `next` one batch nearer.
    mutating func advance(_ next: CatalogGeneration) -> Verdict {
        next.follower?.readFirst(owed)
        let update = try? next.update()
        guard !owed.isEmpty else { return .ready }
        guard let update, next.outdatedBecause == nil || !owesWholeListings else { return .overtaken }
        // Without a change log, it holds everything only if nothing has been committed since it was read.
        guard next.writer != nil else { return next.outdatedBecause == nil ? .ready : .overtaken }
        owed.subtract(update.read)
        return owed.isEmpty ? .ready : update.read.isEmpty ? .overtaken : .catchingUp
    }
}
