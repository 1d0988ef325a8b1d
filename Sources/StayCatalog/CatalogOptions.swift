import StayModel
import StaySystem

/// How to read a catalog, beyond what it says of itself.
package struct CatalogOptions: Sendable {
    static let usualProblemLimit = 100

    /// A config file. Its settings replace the catalog's own.
    package var configPath: String?
    /// Other fields to return, as well as those that the `publish` setting lists. `*` is all that do not look private.
    package var publish: [String]
    package var idsAsStrings: Bool
    /// A folder of iCal files named after their listings, in place of the config's `feeds`.
    package var feedFolder: String?
    /// In place of the setting.
    package var today: CalendarDay?
    /// Rows will be read again by id, so each needs an id of its own and a position that other rows cannot move.
    package var isTracked = false
    /// How many problems the report spells out. All are counted.
    package var problemLimit = usualProblemLimit
    /// Whether the report is to give the mapping and propose attributes, which takes a look at every other field.
    package var describesMapping = false
    /// More of the config, which is not yet in its file.
    package var configLines: [String] = []
    /// The listing whose `CatalogReport.whyHidden` is wanted.
    package var explainedID: ListingID?
    /// Shared by copies of these options, so that a reload can fall back on what an earlier load read.
    package var feedMemory = FeedMemory()
    package var ratesMemory = RatesMemory()
    /// Stops a reading of all rows that would run out of memory.
    package var memoryBudget = MemoryBudget.unlimited

    package init(
        configPath: String? = nil, publish: [String] = [], idsAsStrings: Bool = false, feedFolder: String? = nil
    ) {
        self.configPath = configPath
        self.publish = publish
        self.idsAsStrings = idsAsStrings
        self.feedFolder = feedFolder
    }
}
