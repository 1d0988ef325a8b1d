import Glibc
import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// The iCal files that block listings' nights.
struct Feeds {
    enum Setting {
        /// Holds `ID.ics`, or `ID/` with any number of `.ics` files.
        case folder(String)
        case files([(id: ListingID, path: String)])
    }

    private(set) var files: [(id: ListingID, path: String)] = []
    /// The folders that were listed or may yet be, where a new file would add a feed.
    private(set) var folders: [String] = []
    /// In seconds. An older feed closes its listing.
    var maxAge: Int?

    init(_ setting: Setting?) throws(CatalogError) {
        switch setting {
        case nil: break
        case .files(let files): self.files = files
        case .folder(let folder):
            // Downloads are hidden files until they are complete, and so are not listed.
            guard let names = fileNames(in: folder) else {
                throw CatalogError(
                    source: folder,
                    cause: FormatError("the folder of feeds cannot be listed: \(String(cString: strerror(errno)))"))
            }
            folders = [folder]
            for name in names {
                let path = "\(folder)/\(name)"
                if let stem = Self.stem(ofFeed: name) {
                    files.append((.string(stem), path))
                } else if let inner = fileNames(in: path) {
                    folders.append(path)
                    files += inner.filter { Self.stem(ofFeed: $0) != nil }.map { (.string(name), "\(path)/\($0)") }
                } else if errno != ENOTDIR {
                    folders.append(path)
                }
            }
        }
    }

    /// Reads the feeds of the listings with these ids, or of all listings.
    func addBlocks(of ids: Set<ListingID>?, to related: RelatedRows, memory: FeedMemory, now: Now, findings: Findings) {
        for (name, path) in files {
            let id = related.sameIDs[name] ?? name
            guard ids?.contains(id) != false else { continue }
            func report(_ detail: String, _ outcome: CatalogProblem.Outcome) {
                findings.add(CatalogProblem(source: path, id: id, detail: detail, outcome: outcome))
            }
            var reading: FeedReading?
            var fault: FormatError?
            do {
                let zone = related.market(of: id).timeZone
                reading = try Self.read(path, of: id, in: zone, on: now.day(in: nil), memory, findings)
            } catch {
                fault = error
                reading = memory.recall(path, for: id)
            }
            for caveat in reading?.caveats ?? [] {
                switch caveat {
                case .assumedUTC: related.raise(.timesInUTC, about: "timeZone", for: id)
                case .unknownZone: findings.notice(.unknownFeedZone)
                case .closed(let horizon): findings.notice(.feedPastHorizon(horizon))
                }
            }
            findings.report.feeds.append(
                FeedStatus(
                    path: path, id: id, modificationTime: reading?.modificationTime,
                    stayCount: reading?.stays.count ?? 0, isBroken: fault != nil))
            if let maxAge, let expiry = reading.map({ $0.modificationTime + maxAge }) {
                if expiry > secondsSince1970() {
                    findings.changes(at: expiry)
                } else {
                    reading = nil
                    report(
                        "it was last renewed over \(maxAge / 3600) hours ago, and may lack bookings; fetch it again or, "
                            + "for feeds of any age, put in a config file: \(ConfigValue.setting("feedMaxAgeHours", 0))",
                        .unbookable)
                }
            }
            related.add(reading?.stays.compactMap(Self.block) ?? [.blockedForever], to: id)
            if let fault { report(fault.description, reading == nil ? .unbookable : .lastGoodFeed) }
        }
        if ids == nil, !files.isEmpty { memory.forgetUnused() }
    }

    /// Expanding repeats is slow, so a file is read once a day while it stays the same.
    private static func read(
        _ path: String, of id: ListingID, in zone: TimeZoneRules?, on today: CalendarDay, _ memory: FeedMemory,
        _ findings: Findings
    ) throws(FormatError) -> FeedReading {
        // A second write within one tick of the file system's clock would leave the stamp as it is.
        let stamp = FileStamp(path).flatMap { $0.changeTime < FileStamp.now ? $0 : nil }
        let origin = stamp.map { FeedReading.Origin(stamp: $0, zone: zone?.name, today: today) }
        if let origin, let known = memory.reading(of: path, from: origin) { return known }
        let file = try InputFile(path: path)
        let calendar = try ICalendar(file, timeZone: zone, today: today)
        let reading = FeedReading(
            stays: calendar.stays, modificationTime: file.modificationTime, caveats: Array(calendar.caveats),
            origin: origin)
        if !memory.keep(reading, of: path, for: id) { findings.notice(.unsavedFeeds) }
        return reading
    }

    private static func block(_ stay: DateRange) -> CalendarEntry? {
        let start = stay.checkIn.clamped(slack: 1)
        let end = stay.checkOut.clamped(slack: 1)
        return start < end ? CalendarEntry(start: start, end: end, rules: DayRules(blocked: true)) : nil
    }

    private static func stem(ofFeed name: String) -> String? {
        [".ics", ".ical", ".ics.gz", ".ics.txt"].first(where: name.lowercased().hasSuffix).map {
            String(name.dropLast($0.count))
        }
    }
}
