import Glibc

/// What `stat` says of a file: enough to tell that it has changed, without opening it.
package struct FileStamp: Equatable, Sendable {
    package struct Identity: Equatable, Sendable {
        let device: dev_t
        let inode: ino_t
    }

    package let identity: Identity
    package let size: Int
    /// When its content or attributes last changed, since 1970. Unlike the modification time, no tool can set it.
    package let changeTime: Duration

    /// Follows symbolic links. Nil if there is no such file.
    package init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        identity = Identity(device: status.st_dev, inode: status.st_ino)
        size = status.st_size
        changeTime = Self.duration(status.st_ctim)
    }

    /// Without the device, whose number may change when it is mounted again.
    package var text: String { "\(identity.inode) \(size) \(changeTime.attoseconds)" }

    /// The present on the clock that `changeTime` comes from.
    package static var now: Duration {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME_COARSE, &time)
        return duration(time)
    }

    /// Returns once every change so far is older than `now`, which takes a few milliseconds.
    package static func awaitTick() {
        let start = now
        while now == start { pause(for: .microseconds(500)) }
    }

    private static func duration(_ time: timespec) -> Duration { .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec) }
}

/// A path with every symbolic link resolved, or unchanged if it leads nowhere.
package func resolvedPath(_ path: String) -> String {
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
}
