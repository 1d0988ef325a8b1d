import StayCatalog
import StaySystem

/// Tells when the files of a catalog have changed and are ready to be read.
///
/// It compares stamps by path, so a rename, a rewrite and a swapped symbolic link all count, on any file system.
struct FileWatcher {
    enum State: Equatable {
        case unchanged
        /// A file differs, and its writer may not have finished.
        case changing
        case changed(path: String)
    }

    /// A file must rest this long, so that the steps of one save are not read one by one.
    private static let rest = Duration.milliseconds(150)
    /// One that has shrunk in place may be half written by a program that opens it again for each part.
    private static let restOnceShrunk = Duration.seconds(3)
    /// A file that its writer keeps open must rest this long.
    private static let restWhileOpen = Duration.seconds(10)

    private let writers = OpenWriters()
    private var lastRead: [String: FileStamp?] = [:]
    /// The files that differ from `lastRead`, and when each was first seen as it is now.
    private var differing: [String: (stamp: FileStamp?, since: ContinuousClock.Instant)] = [:]
    private var readStart = Duration.zero
    private var nextScan = ContinuousClock.now

    /// Those of which a half is a valid file too.
    var lineFiles: Set<String> = []

    var paths: Set<String> { Set(lastRead.keys) }

    /// Call just before the files are read: only later changes count.
    mutating func willRead() {
        readStart = FileStamp.now
        lastRead = Dictionary(uniqueKeysWithValues: lastRead.keys.map { ($0, FileStamp($0)) })
        differing = [:]
    }

    /// Sets the files to watch. One that is new here counts as changed if it was written since `willRead`.
    mutating func watch(_ paths: Set<String>) {
        lastRead = lastRead.filter { paths.contains($0.key) }
        differing = differing.filter { paths.contains($0.key) }
        for path in paths where lastRead[path] == nil {
            lastRead[path] = .some(FileStamp(path).flatMap { $0.changeTime < readStart ? $0 : nil })
        }
        writers.watch(paths)
    }

    mutating func state() -> State {
        writers.update()
        let now = ContinuousClock.now
        // With very many feeds, look less often: at most a twentieth of the time.
        if now >= nextScan {
            scan(lastRead.keys, at: now)
            nextScan = now + now.duration(to: .now) * 20
        } else {
            scan(Array(differing.keys), at: now)
        }
        guard let path = differing.keys.min() else { return .unchanged }
        let rests = differing.map { path, seen in
            (rested: now - seen.since, needed: neededRest(of: path, at: seen.stamp))
        }
        // Feeds that arrive one after another without a pause must not put the reload off for ever.
        let isOverdue = rests.contains { $0.rested >= Self.restWhileOpen }
        let areReady = rests.allSatisfy { $0.rested >= $0.needed || (isOverdue && $0.needed == Self.rest) }
        return areReady ? .changed(path: path) : .changing
    }

    private func neededRest(of path: String, at stamp: FileStamp?) -> Duration {
        guard !writers.isBeingWritten(path) else { return Self.restWhileOpen }
        guard let stamp, lineFiles.contains(path) else { return Self.rest }
        // One that changed as it was first read has no size to compare with.
        guard let before = lastRead[path] ?? nil else { return Self.restOnceShrunk }
        return before.identity == stamp.identity && stamp.size < before.size ? Self.restOnceShrunk : Self.rest
    }

    private mutating func scan(_ paths: some Sequence<String>, at now: ContinuousClock.Instant) {
        for path in paths {
            let stamp = FileStamp(path)
            if lastRead[path] == .some(stamp) {
                differing[path] = nil
            } else if differing[path].map({ $0.stamp != stamp }) ?? true {
                differing[path] = (stamp, now)
            }
        }
    }
}
