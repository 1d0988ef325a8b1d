import StayCatalog
import StayHandler
import StayIndex
import StayLive
import StayModel
import StaySnapshots
import StaySupport

/// The API over one catalog, as a function from a request to a response. Any thread may call it.
public struct Handler: Responder {
    /// Most are the flags of `stayedge serve`, which docs/cli.md describes.
    public struct Options: Sendable {
        /// The path of a config file.
        public var config: String?
        /// Other fields of the source to return; `*` is all that do not look private.
        public var publish: [String] = []
        public var idsAsStrings = false
        /// A folder of iCal files that block dates.
        public var feeds: String?
        /// The origins whose pages may read responses: `local` for this machine's on any port, or `*` for all.
        public var allowedOrigins: [String] = []
        /// A search still running after this long is answered with a 503.
        public var deadline = Duration.seconds(2)
        /// Once it has been behind the source that it follows for this long, a request with dates gets a 503.
        public var maxStale = Duration.seconds(300)
        /// A filter that limits what every request can see.
        public var scope: String?
        /// Gives the seconds since 1970.
        public var clock: @Sendable () -> Int = { secondsSince1970() }
        /// The day to take for today in every zone, whatever the clock says.
        public var today: CalendarDay?
        /// Maps a snapshot in place, rather than a private copy of it.
        package var isForOneRequest = PlainCGI.isActive

        public init() {}

        package var forCatalog: CatalogOptions {
            var options = CatalogOptions(
                configPath: config, publish: publish, idsAsStrings: idsAsStrings, feedFolder: feeds)
            options.today = today
            return options
        }
    }

    /// The first hundred faults that `stayedge check` would report. One that follows its source logs them instead.
    public let problems: [String]
    /// The open questions of its source, each with the lines that answer it. Empty for a snapshot, or if it follows.
    package let askedQuestions: [String]
    package let skippedRows: Int
    /// The listings whose calendars cannot be read.
    package let unbookableCount: Int
    let router: Router
    let options: Options
    let snapshot: @Sendable () -> Snapshot
    /// Nil if the catalog is fixed.
    let live: LiveCatalog?
    let incidents: IncidentLog

    /// Reads a catalog in any format.
    /// - Parameters:
    ///   - location: A file's path, or a database server's URL.
    ///   - following: Whether to take in its changes, on a thread that lasts as long as the handler.
    public init(catalogAt location: String, following: Bool = false, options: Options = Options()) throws {
        var reading = options.forCatalog
        // Whatever serves keeps each feed's last good blocks over a restart.
        if following { reading.feedMemory = FeedMemory { SnapshotCache.standard?.folder } }
        if following, !options.isForOneRequest {
            let live = try LiveCatalog(location: location, options: reading, keepsIndex: true)
            try self.init(report: nil, live: live, options: options) { live.snapshot }
        } else {
            let loaded =
                try following
                ? CatalogLoader.loadOrReuse(location, options: reading)
                : CatalogLoader.load(location, options: reading, for: options.isForOneRequest ? .oneRequest : .serving)
            try self.init(report: loaded.report, live: nil, options: options) { [snapshot = loaded.snapshot] in snapshot
            }
        }
    }

    /// Reads the text of a JSON catalog.
    public init(json: String, options: Options = Options()) throws {
        try self.init(json: json, takingListings: true, options: options)
    }

    /// - Parameter takingListings: False takes the settings alone.
    package init(json: String, takingListings: Bool, options: Options) throws {
        let reader = try CatalogReader(file: Array(json.utf8), name: "catalog", options: options.forCatalog)
        var builder = SegmentBuilder(settings: reader.settings)
        let report =
            takingListings
            ? try reader.read(
                { builder.add($0) }, startingOver: { builder = SegmentBuilder(settings: reader.settings) }) : nil
        try self.init(report: report, live: nil, options: options) { [snapshot = Snapshot(builder.finish())] in snapshot
        }
    }

    private init(
        report: CatalogReport?, live: LiveCatalog?, options: Options, snapshot: @escaping @Sendable () -> Snapshot
    ) throws {
        problems = report?.problems.map(\.description) ?? []
        askedQuestions = report?.questions.map(\.description) ?? []
        skippedRows = report?.skippedRows ?? 0
        unbookableCount = report?.lost.unbookable.count ?? 0
        self.options = options
        self.snapshot = snapshot
        self.live = live
        let incidents = IncidentLog(log: .standardError)
        self.incidents = incidents
        var routing = RouterOptions(
            allowedOrigins: options.allowedOrigins, deadline: options.deadline, clock: options.clock)
        routing.scope = options.scope
        routing.today = options.today
        routing.maxStale = options.maxStale
        if let live { routing.staleness = { live.staleness } }
        routing.reportUnusableScope = { incidents.recordUnusableScope($0) }
        router = Router(options: routing, snapshot: snapshot)
        // A mistake in the scope is better told now than by a 503 to every request.
        try router.checkScope()
    }

    public func respond(to request: Request) -> Response { router.respond(to: request) }

    /// The subjects of the open questions that now close some listing to all dates.
    public var openQuestions: [String] { snapshot().questions.subjects }

    var status: CatalogStatus {
        var fixed = CatalogStatus()
        (fixed.skippedRows, fixed.unbookableListings) = (skippedRows, unbookableCount)
        return live?.status ?? fixed
    }
}
