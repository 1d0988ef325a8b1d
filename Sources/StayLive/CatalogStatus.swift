/// How well a served catalog is keeping up with its source, for `/readyz` and `/metrics`.
package struct CatalogStatus: Equatable, Sendable {
    /// The time since the source was last seen to hold what is being served.
    package var age = Duration.zero
    /// Why the source is not being followed at present. It may name paths, but never a password.
    package var problem: String?
    /// Whether the latest full load was refused because it would not fit.
    package var isShortOfMemory = false
    /// Whether edits arrive through a change log, without a full reload.
    package var isTracked = false
    /// How long the latest full load took.
    package var loadDuration = Duration.zero
    /// The rows that cannot be used, edits since the latest full load included.
    package var skippedRows = 0
    /// The listings that are closed on all dates because their calendar cannot be read.
    package var unbookableListings = 0
    /// Full loads that succeeded, the first not counted.
    package var reloads = 0
    package var failedReloads = 0
    /// Listings replaced or removed through the change log.
    package var appliedChanges = 0
    /// Whether changed listings are being folded into a new base.
    package var isFolding = false
    /// The age of the iCal feed that was refreshed longest ago, if there are feeds.
    package var oldestFeedAge: Duration?

    /// The age of the file that the exchange rates in service came from, if they came from one.
    package var ratesAge: Duration?
    package var areRatesFailing = false

    package init() {}
}
