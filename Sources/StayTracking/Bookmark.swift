import StayModel

/// Where an index stands in its database's history, so that another process can go on from there.
package struct Bookmark: Sendable {
    /// `CatalogReader.terms`, as the index was read.
    package let terms: UInt64
    /// In its change log's own words. Empty for a database with none, which must then be known not to have changed.
    package let place: [String]
    /// The listings that had changed by then, and that the index does not have as they were.
    package var changed: [ListingID] = []

    package init(terms: UInt64, place: [String]) {
        self.terms = terms
        self.place = place
    }
}
