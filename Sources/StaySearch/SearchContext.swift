import StayIndex
import StayModel

/// What all the searches of one request share.
package struct SearchContext {
    package let snapshot: Snapshot
    /// In the catalog's time zone, if it has one.
    package let today: CalendarDay?
    /// What a listing must pass for this request to see it at all. It is in no `Criteria`, so nothing can lift it.
    package let scope: Condition?
    let deadline: Deadline

    package init(snapshot: Snapshot, today: CalendarDay?, scope: Condition? = nil, deadline: Deadline) {
        self.snapshot = snapshot
        self.today = today
        self.scope = scope
        self.deadline = deadline
    }

    /// The listing with this id and the segment that it is in, if it is within the scope.
    package func find(_ id: ListingID) throws -> (segment: Segment, record: ListingRecord)? {
        var criteria = Criteria()
        criteria.filter.ids = [id]
        return try scope == nil || Matches(criteria, in: self).count > 0 ? snapshot.find(id) : nil
    }
}
