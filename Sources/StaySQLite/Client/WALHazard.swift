import Glibc
import StaySystem
import Synchronization

/// That this process could lock a WAL database's writers out.
///
/// Whoever opens such a database first makes its `-wal` and `-shm` files, with the database's mode but as their own,
/// and a reader cannot delete them again. A writer that may not write to them fails until somebody does.
struct WALHazard: CustomStringConvertible {
    /// The user database hands out records in storage that all threads share.
    private static let userDatabase = Mutex(())

    private let path: String
    private let folder: String
    private let file: stat
    /// The group that a file made in the folder gets.
    private let newGroup: gid_t

    /// Nil if all who may write to the database could also write to files that this process makes beside it.
    init?(database: String) {
        path = resolvedPath(database)
        folder = Self.folder(of: path)
        // Root's files are given to the database's owner.
        guard geteuid() != 0, let file = Self.status(of: path), let parent = Self.status(of: folder),
            access(folder, W_OK) == 0, file.st_mode & S_IWOTH == 0
        else { return nil }
        self.file = file
        newGroup = parent.st_mode & S_ISGID != 0 ? parent.st_gid : getegid()
        let isGroupWritable = file.st_mode & S_IWGRP != 0
        let suitsGroup = !isGroupWritable || newGroup == file.st_gid
        let isOwnersOwn = file.st_uid == geteuid() || file.st_uid == 0
        let suitsOwner = isOwnersOwn || (isGroupWritable && Self.groups(of: file.st_uid)?.contains(newGroup) != false)
        if suitsGroup, suitsOwner { return nil }
    }

    /// Nil unless the two files are needed, and this process cannot make them.
    static func whyUnreadable(database: String) -> String? {
        let path = resolvedPath(database)
        guard access(folder(of: path), W_OK) != 0, status(of: path + "-wal") == nil else { return nil }
        return
            "it is in WAL mode, for which SQLite must make -wal and -shm files, but user \(geteuid()) cannot write to "
            + "\(folder(of: path)). Allow that or, for a file that no application has open: "
            + "sqlite3 \(shellWord(path)) 'PRAGMA journal_mode = DELETE'"
    }

    /// Whether somebody else has made both files already.
    var isAverted: Bool { companions.allSatisfy { Self.status(of: $0).map { $0.st_uid != geteuid() } ?? false } }

    var description: String {
        let ownersGroups = Self.groups(of: file.st_uid) ?? [file.st_gid]
        let keepsGroup = file.st_uid == geteuid() || file.st_uid == 0 || ownersGroups.contains(file.st_gid)
        let group = keepsGroup ? file.st_gid : ownersGroups.first ?? file.st_gid
        let files = ([path] + companions.filter { Self.status(of: $0) != nil }).map(Self.shellWord)
        var commands = ["chmod g+w \(files.joined(separator: " "))"]
        if group != newGroup || group != file.st_gid {
            let all = ([Self.shellWord(folder)] + files).joined(separator: " ")
            commands = ["chgrp \(group) \(all)", "chmod g+ws \(Self.shellWord(folder))"] + commands
        }
        return
            "reading this WAL database as user \(geteuid()) would leave -wal and -shm files that its writers may not "
            + "write to, which locks them out. Run stayedge as the application's user, or as a member of group \(group) "
            + "after: \(commands.joined(separator: " && "))"
    }

    private var companions: [String] { [path + "-wal", path + "-shm"] }

    private static func folder(of path: String) -> String { path.lastIndex(of: "/").map { String(path[...$0]) } ?? "." }

    private static func status(of path: String) -> stat? {
        var status = stat()
        return stat(path, &status) == 0 ? status : nil
    }

    /// Nil for a user that this machine does not know, such as one of another container.
    private static func groups(of user: uid_t) -> [gid_t]? {
        userDatabase.withLock { _ in
            guard let record = getpwuid(user)?.pointee else { return nil }
            var groups = [gid_t](repeating: 0, count: 1024)
            var count = Int32(groups.count)
            getgrouplist(String(cString: record.pw_name), record.pw_gid, &groups, &count)
            return Array(groups.prefix(Int(count)))
        }
    }

    private static func shellWord(_ text: String) -> String {
        "'" + text.split(separator: "'", omittingEmptySubsequences: false).joined(separator: #"'\''"#) + "'"
    }
}
