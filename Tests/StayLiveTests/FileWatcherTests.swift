import Foundation
import Testing

@testable import StayLive

@Suite struct FileWatcherTests {
    @Test(arguments: [true, false])
    func linesThatChangedAsTheyWereFirstReadRestLonger(hasLines: Bool) throws {
        let file = FileManager.default.temporaryDirectory.appending(path: "stayedge-\(UUID()).csv")
        defer { try? FileManager.default.removeItem(at: file) }
        var watcher = FileWatcher()
        watcher.willRead()
        try Data("listing_id,check_in,check_out\n".utf8).write(to: file)
        watcher.watch([file.path])
        watcher.lineFiles = hasLines ? [file.path] : []
        let start = ContinuousClock.now
        #expect(watcher.state() == .changing)
        Thread.sleep(forTimeInterval: 0.3)
        let state = watcher.state()
        // A starved test may wake after the longer rest too.
        let hasRested = !hasLines || start.duration(to: .now) >= .seconds(3)
        #expect(state == (hasRested ? .changed(path: file.path) : .changing))
    }
}
