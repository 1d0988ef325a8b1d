import CPostgres
import Glibc

/// A session with a server, closed when released. Use it from one thread at a time.
package final class PostgresConnection {
    let library: LibPQ
    let handle: OpaquePointer
    private var hasTimedOut = false

    /// How long the server may stay silent about a statement. Past it the connection is of no further use.
    package var responseTimeout = Duration.seconds(600)

    /// Defaults that make a vanished host an error within seconds rather than hours. The URL overrides them.
    private static let defaults: KeyValuePairs = [
        "connect_timeout": "5", "keepalives_idle": "5", "keepalives_interval": "2", "keepalives_count": "3",
        "tcp_user_timeout": "15000", "fallback_application_name": "stayedge",
    ]

    package init(_ url: PostgresURL) throws(PostgresError) {
        let library = try LibPQ.shared.get()
        // libpq's own complaints about a URL quote it whole.
        guard !url.hasUnescapedPassword, let options = library.conninfoParse(url.unmasked, nil) else {
            throw PostgresError(
                """
                the URL is malformed or has an unknown parameter; in a name or password, \
                write @ as %40, / as %2F, % as %25, & as %26 and a space as %20
                """)
        }
        library.conninfoFree(options)

        let settings = Array(Self.defaults) + [("dbname", url.unmasked), ("client_encoding", "UTF8")]
        let opened = withCStrings(settings.map(\.0)) { names in
            withCStrings(settings.map(\.1)) { values in library.connectdbParams(names, values, 1) }
        }
        guard let opened else { throw PostgresError("out of memory") }
        self.library = library
        handle = opened
        guard library.status(handle) == CONNECTION_OK else { throw latestError }
        _ = library.setNoticeProcessor(handle, { _, _ in }, nil)
    }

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

    /// Commits if `body` returns and rolls back if it throws.
    package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
        try execute("BEGIN")
        do {
            let result = try body()
            try execute("COMMIT")
            return result
        } catch {
            try? execute("ROLLBACK")
            throw error
        }
    }

    /// Waits for a NOTIFY on a channel given to LISTEN, and discards all that have arrived. False on timeout.
    @discardableResult
    package func awaitNotification(timeout: Duration) throws(PostgresError) -> Bool {
        if discardNotifications() { return true }
        return try receive(timeout: timeout) && discardNotifications()
    }

    private func discardNotifications() -> Bool {
        var found = false
        while let notification = library.notifies(handle) {
            library.freemem(notification)
            found = true
        }
        return found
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
