import StayIndex
import StayModel
import StayRecords
import StayRules
import StaySupport

/// What all the searches of one request share.
package struct SearchContext {
    package let snapshot: Snapshot
    package let now: Now
    /// What a listing must pass for this request to see it at all. It is in no `Criteria`, so nothing can lift it.
    package let scope: Condition?
    package let deadline: Deadline
    /// Whether the snapshot is so far behind its source that no dates may be offered.
    package var isTooStale = false
    /// How far it is known to be behind.
    package var staleness = Duration.zero
    package let notes = SearchNotes.Collector()

    package init(snapshot: Snapshot, now: Now, scope: Condition? = nil, deadline: Deadline) {
        self.snapshot = snapshot
        self.now = now
        self.scope = scope
        self.deadline = deadline
    }

    package var today: CalendarDay { now.day(in: snapshot.settings.timeZone) }

    /// Nil if a currency has no rate.
    package func conversion(from source: Currency, to target: Currency) -> Conversion? {
        if source != target { notes.value.usesRates = true }
        return Conversion(from: source, to: target, at: snapshot.settings.exchangeRates)
    }

    /// That which listings have, where this is its name in another language.
    package func usualName(ofAmenity name: String) -> String {
        guard snapshot.hasLanguages, case let label = Folding.label(name) else { return name }
        let isUsual = snapshot.parts.contains {
            !$0.segment.fields.labels(tag: StandardField.amenities.tag).keys.terms(equalTo: label).isEmpty
        }
        return isUsual
            ? name : snapshot.parts.lazy.compactMap { $0.segment.text.amenity(translatedAs: label) }.first ?? name
    }

    /// The listing with this id, if it is within the scope.
    package func find(_ id: ListingID, code: PromoCode? = nil) throws -> StoredListing? {
        let criteria = Criteria(id: id, stay: Filter(), currency: nil, promoCode: code)
        return try scope == nil || Matches(criteria, in: self).count > 0 ? snapshot.find(id) : nil
    }

    /// The offers of a listing that are within the scope and behind no other code, in order.
    package func offers(of listing: StoredListing, code: PromoCode?) throws -> [Offer] {
        let record = listing.record
        guard scope != nil, record.isHotel else { return Offer.all(of: record).filter { $0.isShown(to: code) } }
        let criteria = Criteria(id: record.id, stay: Filter(), currency: nil, promoCode: code)
        return try Matches(criteria, in: self).parts.flatMap(\.offerSets).flatMap(\.offers)
    }
}
