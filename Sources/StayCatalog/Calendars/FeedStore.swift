import Glibc
import StayModel
import StaySupport
import StaySystem

/// The feeds' last good readings as files in the cache folder. docs/formats.md gives their format.
///
/// A file has its feed's modification time, so a fetch that changes no stay writes nothing.
struct FeedStore {
    private static let heading = "stayedge feed 1"
    private static let keptUnused = Duration.seconds(30 * 86_400)
    /// A stay takes fewer bytes here than in its feed.
    private static let largestFile = 32 << 20

    private let folder: String

    init(cacheFolder: String) { folder = "\(cacheFolder)/feeds" }

    /// Returns whether it could. If not, an earlier reading is deleted, since it may lack a booking.
    func save(_ reading: FeedReading, of feed: String, for id: ListingID) -> Bool {
        let path = path(of: feed, for: id)
        let text = Self.encode(reading.stays)
        let isStored = (try? OpenFile(path).prefix(text.count + 1)) == text || write(text, to: path)
        if isStored, Self.touch(path, modificationTime: reading.modificationTime) { return true }
        unlink(path)
        return false
    }

    /// Nil if there is none, or it is damaged or of another version.
    func load(_ feed: String, for id: ListingID) -> FeedReading? {
        guard let file = try? OpenFile(path(of: feed, for: id)), file.length <= Self.largestFile,
            let text = try? file.prefix(file.length)
        else { return nil }
        let stays = text.split(separator: UInt8(ascii: "\n")).compactMap(Self.stay)
        guard Self.encode(stays) == text else { return nil }
        let modificationTime = file.status.st_mtim.tv_sec
        _ = Self.touch(file.path, modificationTime: modificationTime)
        return FeedReading(stays: stays, modificationTime: modificationTime)
    }

    /// Goes by age, because servers of other catalogs may share the folder.
    func deleteUnused() {
        for name in fileNames(in: folder) ?? [] where name.utf8.starts(with: "stayedge-".utf8) {
            guard let stamp = FileStamp("\(folder)/\(name)") else { continue }
            if FileStamp.now - stamp.changeTime > Self.keptUnused { unlink("\(folder)/\(name)") }
        }
    }

    /// Links in the feed's path are not followed: a deployment may point them elsewhere at each update.
    private func path(of feed: String, for id: ListingID) -> String {
        let absolute = feed.hasPrefix("/") ? feed : "\(resolvedPath("."))/\(feed)"
        return "\(folder)/stayedge-\(Hashing.hex(Hashing.hash("\(absolute)\0\(id)")))"
    }

    /// Does not wait for the disk, which thousands of feeds would make slow. The checksum finds what a crash tore.
    private func write(_ text: [UInt8], to path: String) -> Bool {
        mkdir(folder, 0o700)
        let draft = "\(path).\(Hashing.hex(.random(in: 0...UInt64.max))).tmp"
        guard let file = try? OpenFile(draft, flags: O_WRONLY | O_CREAT | O_EXCL) else { return false }
        defer { withExtendedLifetime(file) {} }
        if text.withBytes({ writeAll($0, to: file.descriptor) }), rename(draft, path) == 0 { return true }
        unlink(draft)
        return false
    }

    /// Also moves the change time, which marks the file as in use.
    private static func touch(_ path: String, modificationTime: Int) -> Bool {
        let time = timespec(tv_sec: modificationTime, tv_nsec: 0)
        return utimensat(AT_FDCWD, path, [time, time], 0) == 0
    }

    private static func encode(_ stays: [DateRange]) -> [UInt8] {
        let body = "\(heading)\n" + stays.map { "\($0.checkIn.number) \($0.nights)\n" }.joined()
        return Array("\(body)\(Hashing.hex(Hashing.hash(body)))\n".utf8)
    }

    private static func stay(in line: ArraySlice<UInt8>) -> DateRange? {
        let numbers = line.split(separator: UInt8(ascii: " ")).map { Int32(String(decoding: $0, as: UTF8.self)) }
        guard numbers.count == 2, let day = numbers[0], let nights = numbers[1], nights > 0 else { return nil }
        return DateRange(checkIn: CalendarDay(number: Int(day)), nights: Int(nights))
    }
}
