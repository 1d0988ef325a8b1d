import Glibc
import StayCatalog
import StaySystem

/// Knows which files a program has written to and not yet closed.
///
/// Half of a CSV or JSON Lines file is a valid, shorter catalog, so its content cannot say that more is coming.
/// Where inotify is unavailable or blind, as on network file systems, no file ever counts as open.
final class OpenWriters {
    /// An `inotify_event`, without the name that follows it.
    private struct Event: BitwiseCopyable {
        let watch: Int32
        let mask, cookie, nameLength: UInt32
    }

    private let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    private let buffer = Allocation(byteCount: 16_384)
    private var folders: [Int32: String] = [:]
    private var watched: Set<String> = []
    private var unclosed: Set<String> = []

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }

    /// Watches the folders rather than the files, to see a file that is deleted and made again.
    func watch(_ paths: some Sequence<String>) {
        watched.formUnion(paths.map(resolvedPath))
        for folder in Set(watched.compactMap { path in path.lastIndex(of: "/").map { String(path[...$0]) } }) {
            let events = IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE
            folders[inotify_add_watch(descriptor, folder, UInt32(events))] = folder
        }
    }

    func isBeingWritten(_ path: String) -> Bool { !unclosed.isEmpty && unclosed.contains(resolvedPath(path)) }

    /// Takes in what has happened since the last call.
    func update() {
        while let count = readSome(into: buffer.bytes, from: descriptor), count > 0 {
            var events = ByteReader(buffer.bytes.readOnly.part(0..<count))
            while !events.isAtEnd {
                let event = events.take(MemoryLayout<Event>.size).load(Event.self)
                record(event, name: Bytes(rebasing: events.take(Int(event.nameLength)).prefix { $0 != 0 }).string)
            }
        }
    }

    private func record(_ event: Event, name: String) {
        if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { unclosed = [] }
        guard let path = folders[event.watch].map({ $0 + name }), watched.contains(path) else { return }
        if event.mask & UInt32(IN_MODIFY) != 0 { unclosed.insert(path) } else { unclosed.remove(path) }
    }
}
