import Foundation

/// The latest answers with their ETags, so that a repeated request costs a 304 and no body.
actor ResponseCache {
    struct Entry {
        let etag: String
        let body: Data
    }

    private static let maxEntries = 256

    private let capacity: Int
    /// The most recently stored is last.
    private var entries: [(url: URL, entry: Entry)] = []

    /// - Parameter capacity: In bytes of bodies.
    init(capacity: Int) {
        self.capacity = capacity
    }

    func entry(for url: URL) -> Entry? {
        entries.last { $0.url == url }?.entry
    }

    /// Nil forgets the URL.
    func store(_ entry: Entry?, for url: URL) {
        entries.removeAll { $0.url == url }
        guard let entry, entry.body.count <= capacity else { return }
        entries.append((url, entry))
        var size = entries.reduce(0) { $0 + $1.entry.body.count }
        while size > capacity || entries.count > Self.maxEntries {
            size -= entries.removeFirst().entry.body.count
        }
    }
}
