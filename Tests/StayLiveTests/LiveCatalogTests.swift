import Foundation
import StayCatalog
import Testing

@testable import StayLive

@Suite struct LiveCatalogTests {
    @Test(.timeLimit(.minutes(1))) func noEditIsUndoneByAReload() async throws {
        let database = try OwnersDatabase()
        try database.track()
        let catalog = try LiveCatalog(location: database.path, log: .discarding)
        defer { catalog.stop() }
        var inserted = 2
        var mostSeen = 2
        while catalog.status.reloads < 5 || catalog.snapshot.listingCount < inserted {
            if catalog.status.reloads < 5 {
                catalog.reload()
                inserted += 1
                try database.connection.execute("INSERT INTO listings (id, price) VALUES (\(1000 + inserted), 50)")
            }
            let count = catalog.snapshot.listingCount
            try #require(count >= mostSeen)
            mostSeen = count
            try await Task.sleep(for: .milliseconds(5))
        }
        #expect(try catalog.snapshot.version == database.load().index.snapshot.version)
    }
}
