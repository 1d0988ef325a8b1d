import Foundation
import StayCatalog
import StayIndex
import StayRules
import StaySupport
import Synchronization
import TestSupport
import Testing

@testable import StayLive

@Suite struct MemoryTests {
    private static let full = MemoryLimit(name: "the test's limit", bytes: 900_000_000, free: 0)

    private func limits(in files: [String: String]) throws -> [Int] {
        let root = FileManager.default.temporaryDirectory.appending(path: "stayedge-\(UUID())")
        defer { try? FileManager.default.removeItem(at: root) }
        for (path, text) in files {
            let file = root.appending(path: path)
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try Data(text.utf8).write(to: file)
        }
        return MemoryLimit.inForce(root: root.path).map(\.free)
    }

    @Test func aParentGroupsLimitCountsAndCachedFilesDoNot() throws {
        let files = [
            "proc/self/cgroup": "0::/a.slice/b.service\n",
            "sys/fs/cgroup/a.slice/memory.max": "1000\n",
            "sys/fs/cgroup/a.slice/memory.current": "990\n",
            "sys/fs/cgroup/a.slice/memory.stat": "anon 600\ninactive_file 200\nactive_file 100\n",
            "sys/fs/cgroup/a.slice/b.service/memory.max": "max\n",
            "sys/fs/cgroup/a.slice/b.service/memory.current": "500\n",
        ]
        #expect(try limits(in: files) == [310])
    }

    @Test func aContainerSeesItsFirstVersionGroupAtTheTop() throws {
        let files = [
            "proc/self/cgroup": "5:cpu:/docker/f00\n4:memory:/docker/f00\n",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n",
            "sys/fs/cgroup/memory/memory.usage_in_bytes": "900\n",
            "sys/fs/cgroup/memory/memory.stat": "inactive_file 1\ntotal_inactive_file 50\n",
            "proc/meminfo": "MemTotal:  64 kB\nMemAvailable:  3 kB\nSwapTotal: 8 kB\nSwapFree: 1 kB\n",
        ]
        #expect(try limits(in: files) == [150, 4096])
    }

    @Test func aLoadStopsWhereverMemoryRunsShort() throws {
        let database = try OwnersDatabase()
        var refusals = 0
        while true {
            let looks = Atomic(0)
            let budget = MemoryBudget { [refusals] in
                looks.add(1, ordering: .relaxed).oldValue >= refusals ? [Self.full] : []
            }
            let outcome = Reload.load(database.path, options: CatalogOptions(), log: .discarding, budget: budget)
            guard case .failure(let error) = outcome.generation else { break }
            try #require(error is MemoryBudget.Shortage && "\(error)".contains("the test's limit is 900 MB"))
            refusals += 1
        }
        #expect(refusals >= 4)
    }

    @Test(arguments: [true, false])
    func aFoldThatMayNotRunLosesNothing(isForLackOfMemory: Bool) {
        let writer = IndexWriter(
            Snapshot([Listing(1)]), limits: IndexWriter.Limits(mergedAtOnce: 2),
            budget: isForLackOfMemory ? MemoryBudget { [Self.full] } : .unlimited)
        writer.allowFolding(isForLackOfMemory)
        let listings = [Listing(1), Listing(2), Listing(3), Listing(4)]
        writer.apply(upserts: listings, removals: [])
        while !writer.isIdle { pause(for: .milliseconds(1)) }
        #expect(writer.snapshot.parts.count == 2)
        #expect(writer.snapshot.version == Snapshot(listings).version)
    }
}
