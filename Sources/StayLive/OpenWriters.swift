import Glibc
import StayCatalog

/// Knows which files a program has written to and not yet closed.
///
/// Half of a CSV or JSON Lines file is a valid, shorter catalog, so its content cannot say that more is coming.
/// Where inotify is unavailable or blind, as on network file systems, no file ever counts as open.
final class OpenWriters {
    private let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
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
        withUnsafeTemporaryAllocation(byteCount: 16_384, alignment: 8) { buffer in
            while case let count = read(descriptor, buffer.baseAddress, buffer.count), count > 0 {
                var offset = 0
                while offset < count {
                    let event = buffer.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
                    let nameStart = offset + MemoryLayout<inotify_event>.size
                    offset = nameStart + Int(event.len)
                    record(event, name: String(decoding: buffer[nameStart..<offset].prefix { $0 != 0 }, as: UTF8.self))
                }
            }
        }
    }

    private func record(_ event: inotify_event, name: String) {
        if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { unclosed = [] }
        guard let path = folders[event.wd].map({ $0 + name }), watched.contains(path) else { return }
        if event.mask & UInt32(IN_MODIFY) != 0 { unclosed.insert(path) } else { unclosed.remove(path) }
    }
}
