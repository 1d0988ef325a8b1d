import StayCatalog
import StayRules
import StaySources
import StaySupport

/// What a full load was made from, and when.
struct Origin: Sendable {
    /// The index favours the days that lie ahead when it is built.
    private static let longestUse = 30

    /// This program, and what changes when its libraries or the time zones do, as they were when it first looked.
    private static let program: FileStates = {
        let system = ["/etc/ld.so.cache", "\(environmentValue("TZDIR") ?? "/usr/share/zoneinfo")/tzdata.zi"]
        var files = FileStates()
        files.add([programPath] + system.filter { FileStamp($0) != nil }, readFrom: .seconds(Int.max))
        return files
    }()

    static let programPath = resolvedPath("/proc/self/exe")

    /// The catalog's own file. Nil for a database server.
    private(set) var source: FileStates?
    /// The program, and the files beside the source.
    private(set) var others = FileStates()
    /// Those beside the source, as the options and the config spell them.
    private(set) var watchedFiles: [String] = []
    private var day = 0
    private var start = Duration.zero

    /// Make it just before the load.
    init(location: String, options: CatalogOptions) {
        (others, day, start) = (Self.program, Self.today, FileStamp.now)
        if Location.isFile(location) {
            source = FileStates()
            source?.add([location, resolvedPath(location) + "-wal"], readFrom: start)
        }
        add([options.configPath, options.feedFolder].compactMap(\.self))
    }

    /// Call it before they are read.
    mutating func add(_ paths: [String]) {
        watchedFiles += paths
        others.add(paths, readFrom: start)
    }

    /// Why a fresh load could differ from the one that gave `report`, even of the same source. Nil if it could not.
    func doubt(about report: CatalogReport) -> String? {
        if let path = others.changedPath { return "\(path) changed" }
        guard others.areSettled else { return "a file changed as it was loaded" }
        guard !report.feeds.contains(where: \.isBroken) else { return "a feed is broken" }
        // Repeating events are spelled out from today on, and a question about past dates lapses.
        let days = report.feeds.isEmpty && report.questions.isEmpty ? Self.longestUse : 0
        let isTimely = (day...day + days).contains(Self.today) && secondsSince1970() < report.nextChange ?? .max
        return isTimely ? nil : "it is out of date"
    }

    private static var today: Int { Now.time(secondsSince1970()).day(in: nil).number }
}

extension Origin {
    func write(to buffer: inout ByteBuffer) {
        buffer.append(optional: source) { $1.write(to: &$0) }
        others.write(to: &buffer)
        buffer.append(strings: watchedFiles)
        buffer.append(number: day)
    }

    init(from reader: inout ByteReader) {
        source = reader.optional(FileStates.init)
        others = FileStates(from: &reader)
        watchedFiles = reader.strings()
        day = reader.number()
    }
}
