import Glibc
import StayCPostgres

/// A session with a server, closed when released. Use it from one thread at a time.
package final class PostgresConnection {
    let library: LibPQ
    let handle: OpaquePointer
    let options: StartupOptions
    private var hasTimedOut = false

    /// How long the server may stay silent about a statement. Past it the connection is of no further use.
    package var responseTimeout = Duration.seconds(600)
    /// Whether any statement since `begin` gave up waiting for a lock, even one whose error was passed over.
    package internal(set) var hasMetALock = false
    /// False where it refuses to say how far it has replayed, as Aurora does. `StandbyWatch.probe` finds out.
    var showsReplay = true

    /// Defaults that make a vanished host an error within seconds rather than hours. The URL overrides them.
    private static var defaults: [(name: String, value: String)] {
        let timeout = getenv("PGCONNECT_TIMEOUT").map { String(cString: $0) } ?? ""
        return [
            ("connect_timeout", timeout.isEmpty ? "5" : timeout), ("keepalives_idle", "5"),
            ("keepalives_interval", "2"), ("keepalives_count", "3"), ("tcp_user_timeout", "15000"),
            ("fallback_application_name", "stayedge"),
        ]
    }

    package init(_ url: PostgresURL) throws(PostgresError) {
        guard url.form != .foreign else {
            throw PostgresError(
                "it is neither a file nor a postgresql:// or mysql:// URL; give a SQLite database by its path")
        }
        let library = try LibPQ.shared.get()
        // libpq's own complaints about a URL quote it whole.
        guard !url.hasUnescapedPassword, let parsed = library.conninfoParse(url.unmasked, nil) else {
            throw PostgresError(url.form == .url ? Self.malformedURL : Self.malformedKeywords)
        }
        library.conninfoFree(parsed)

        var opened = try Self.open(url.unmasked, with: library)
        let options = StartupOptions(library.options(opened).map { String(cString: $0) } ?? "")
        // PgBouncer refuses options, so there `begin` alone applies them.
        let failure = library.errorMessage(opened).map { String(cString: $0) } ?? ""
        if failure.contains("unsupported startup parameter"), options.isOnlySettings {
            library.finish(opened)
            opened = try Self.open(url.unmaskedWithoutOptions, with: library)
        }
        self.library = library
        self.options = options
        handle = opened
        guard library.status(handle) == CONNECTION_OK else { throw latestError }
        _ = library.setNoticeProcessor(handle, { _, _ in }, nil)
    }

    private static func open(_ location: String, with library: LibPQ) throws(PostgresError) -> OpaquePointer {
        let settings = defaults + [("dbname", location), ("client_encoding", "UTF8")]
        let opened = withCStrings(settings.map(\.name)) { names in
            withCStrings(settings.map(\.value)) { values in library.connectdbParams(names, values, 1) }
        }
        guard let opened else { throw PostgresError("out of memory") }
        return opened
    }

    private static let malformedURL = """
        the URL is malformed or has an unknown parameter; in a name or password, \
        write @ as %40, / as %2F, % as %25, & as %26 and a space as %20
        """
    private static let malformedKeywords = """
        it is no file, and no connection string that libpq can read; \
        write host=… dbname=… user=… with single quotes around a value that has spaces, or a postgresql:// URL
        """

    deinit { library.finish(handle) }

    /// Runs any number of statements, discarding their rows.
    package func execute(_ script: String) throws(PostgresError) {
        guard !hasTimedOut, library.sendQuery(handle, script) == 1 else { throw latestError }
        _ = try finishCommand()
    }

    /// Runs exactly one statement, with `$1`, `$2`… as text, and holds its whole result in memory.
    @discardableResult
    package func query(_ sql: String, _ parameters: [String?] = []) throws(PostgresError) -> PostgresRows {
        guard !hasTimedOut else { throw latestError }
        let sent = withCStrings(parameters) {
            library.sendQueryParams(handle, sql, Int32(parameters.count), nil, $0, nil, nil, 0)
        }
        guard sent == 1 else { throw latestError }
        return try finishCommand()
    }

    /// Collects the results of what was sent, and returns the last or throws the first failure.
    func finishCommand() throws(PostgresError) -> PostgresRows {
        var last: PostgresRows?
        var failure: PostgresError?
        do throws(PostgresError) {
            while let rows = try nextResult() {
                if rows.startsCopy { return rows }
                failure = failure ?? rows.failure(fallback: latestError)
                last = rows
            }
        } catch {
            throw failure ?? error
        }
        if failure?.isAboutALock == true { hasMetALock = true }
        guard failure == nil, let last else { throw failure ?? latestError }
        return last
    }

    private func nextResult() throws(PostgresError) -> PostgresRows? {
        while library.isBusy(handle) == 1 {
            hasTimedOut = try !receive(timeout: responseTimeout)
            if hasTimedOut { throw latestError }
        }
        return library.getResult(handle).map { PostgresRows(owning: $0, library: library) }
    }

    /// Reads what the server has sent; false if it sends nothing in time.
    private func receive(timeout: Duration) throws(PostgresError) -> Bool {
        var socket = pollfd(fd: library.socket(handle), events: Int16(POLLIN), revents: 0)
        guard socket.fd >= 0 else { throw latestError }
        guard poll(&socket, 1, Int32(timeout / .milliseconds(1))) != 0 else { return false }
        guard library.consumeInput(handle) == 1 else { throw latestError }
        return true
    }

    var latestError: PostgresError {
        if hasTimedOut { return PostgresError("the server did not answer in time") }
        let message = library.errorMessage(handle).map { String(cString: $0) } ?? ""
        return PostgresError(message.isEmpty ? "the connection was lost" : message)
    }
}
