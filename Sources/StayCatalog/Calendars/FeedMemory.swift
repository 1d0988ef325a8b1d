import StayModel
import Synchronization

/// What one iCal file blocked.
struct FeedReading {
    var stays: [DateRange]
    /// When the file was written, in seconds since 1970.
    var modificationTime: Int
}

/// The last good reading of each iCal file, to fall back on while one is broken.
package final class FeedMemory: Sendable {
    private let readings = Mutex<[String: FeedReading]>([:])
    private let cacheFolder: (@Sendable () -> String?)?

    /// - Parameter cacheFolder: Gives the folder in which readings outlast this process, or nil if it is unusable.
    ///   It is not called for a catalog without feeds.
    package init(cacheFolder: (@Sendable () -> String?)? = nil) {
        self.cacheFolder = cacheFolder
    }

    private var store: FeedStore? { cacheFolder?().map(FeedStore.init) }

    /// Returns false if the reading should outlast this process and will not.
    func keep(_ reading: FeedReading, of path: String, for id: ListingID) -> Bool {
        readings.withLock { $0[path] = reading }
        return cacheFolder == nil || store?.save(reading, of: path, for: id) == true
    }

    func recall(_ path: String, for id: ListingID) -> FeedReading? {
        if let reading = readings.withLock({ $0[path] }) { return reading }
        guard let stored = store?.load(path, for: id) else { return nil }
        readings.withLock { $0[path] = stored }
        return stored
    }

    func forgetUnused() { store?.deleteUnused() }
}
