import FastCGI
import Glibc
import StayServer

/// `stayedge serve`.
enum ServeCommand: Command {
    private static let socket = Option(
        "socket", value: "PATH",
        help: "A Unix socket's path, or 127.0.0.1:PORT. Default: the listener inherited from systemd or spawn-fcgi.")
    private static let socketMode = Option(
        "socket-mode", value: "MODE", default: "660", help: "The Unix socket's permissions, in octal.")
    private static let socketGroup = Option(
        "socket-group", value: "GROUP", help: "The Unix socket's group, such as www-data for nginx.")
    private static let allowRemote = Option(
        "allow-remote", help: "Permit a TCP address beyond loopback. FastCGI has no authentication.")
    private static let threads = Option(
        "threads", value: "N", help: "Threads that answer requests. Default: one a core, and at least 2.")
    private static let cacheFolder = Option(
        "cache-dir", value: "FOLDER", help: "Where to keep the verified copy of a served snapshot.")

    static let syntax = Syntax(
        name: "serve",
        summary: "Answer FastCGI requests from a web server.",
        discussion: """
            The catalog is followed as it changes, and SIGHUP reloads it. SIGTERM finishes the requests in flight \
            and exits. Logs go to standard error, one JSON object a line.
            """,
        options: ServiceFlags.all + [socket, socketMode, socketGroup, allowRemote, threads, cacheFolder],
        examples: ["serve --catalog listings.json --socket /run/stayedge.sock --socket-group www-data"],
        readsEnvironment: true
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        let settings = try ServiceFlags.settings(arguments)
        let threads = arguments[threads] == nil ? nil : try arguments.integer(threads, in: 1...1024)
        let listen = try listening(arguments)
        if let folder = arguments[cacheFolder] { setenv(cacheFolder.variable, folder, 1) }
        try Service.run(settings, threads: threads, log: .standardError, listen: listen)
        // Not `exit`, which would run C++ destructors under a reload that is still reading.
        _exit(ExitStatus.success.rawValue)
    }

    /// Checks all that can be checked before the catalog is loaded, and returns the step that listens.
    private static func listening(_ arguments: Arguments) throws -> () throws -> Listener {
        guard let text = arguments[socket] else {
            guard let listener = Listener.inherited() else {
                throw UsageError("\(socket.synopsis) is required, since no listening socket was inherited.")
            }
            return { listener }
        }
        guard let mode = mode_t(try arguments.value(socketMode), radix: 8), mode <= 0o777 else {
            throw arguments.invalid(socketMode, expected: "octal permissions, such as 660")
        }
        let address: ListenAddress
        let access: SocketAccess
        do {
            address = try ListenAddress(parsing: text)
            access = try SocketAccess(mode: mode, group: arguments[socketGroup])
        } catch {
            throw UsageError("\(error).")
        }
        guard address.isLocal || arguments.isSet(allowRemote) else {
            throw UsageError("other machines could reach \(address). Add \(allowRemote.flag) if that is meant.")
        }
        try Listener.checkAvailable(address)
        return { try Listener(address, access: access) }
    }
}
