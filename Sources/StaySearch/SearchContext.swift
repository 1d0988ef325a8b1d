import StayIndex
import StayModel

/// What all the searches of one request share.
package struct SearchContext {
    package let snapshot: Snapshot
    /// In seconds since 1970. Nil if the catalog has no time zone.
    package let now: Int?
    /// What a listing must pass for this request to see it at all. It is in no `Criteria`, so nothing can lift it.
    package let scope: Condition?
    package let deadline: Deadline

    package init(snapshot: Snapshot, now: Int?, scope: Condition? = nil, deadline: Deadline) {
        self.snapshot = snapshot
        self.now = now
        self.scope = scope
        self.deadline = deadline
    }

    /// The listing with this id , if it is within the scope.
    package func find(_ id: ListingID) throws -> StoredListing? {
        var criteria = Criteria()
        criteria.filter.ids = [id]
        return try scope == nil || Matches(criteria, in: self).count > 0 ? snapshot.find(id) : nil
    }

    /// The offers of a listing that are within the scope, in order.
    package func offers(of listing: StoredListing) throws -> [Offer] {
        let record = listing.record
        guard scope != nil, record.isHotel else { return Offer.all(of: record) }
        var criteria = Criteria()
        criteria.filter.ids = [record.id]
        return try Matches(criteria, in: self).parts.flatMap(\.offerSets).flatMap(\.offers)
    }
}
