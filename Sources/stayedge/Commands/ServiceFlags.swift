import StayServer

/// The options that `serve` shares with plain CGI, which takes them from their variables.
enum ServiceFlags {
    static let catalog = Option(
        "catalog", value: "FILE", required: true,
        help: "The catalog: a file, a snapshot or a postgresql:// or mysql:// URL.")
    private static let allowOrigin = Option(
        "allow-origin", value: "ORIGINS",
        help: "Origins that may call from a browser, comma-separated: local for this machine's, or * for all.")
    private static let pathPrefix = Option(
        "path-prefix", value: "PREFIX", help: "The path under which the routes are mounted, such as /stays.")
    private static let deadline = Option(
        "deadline-ms", value: "N", default: "2000", help: "Milliseconds after which a search gives up with a 503.")
    private static let maxStale = Option(
        "max-stale", value: "SECONDS", default: "300",
        help: "How long it may be behind its source before requests with dates get a 503.")
    static let scope = Option(
        "scope", value: "FILTER", help: "Show only the listings that pass this filter, on every route.")
    private static let hostScope = Option(
        "host-scope", value: "HOST:FILTER",
        help:
            "A host's scope, or * for all. Repeat it, or separate several by semicolons. Other hosts then see nothing.")
    private static let logRequests = Option("log-requests", help: "Log a line for every request.")

    private static let logSearches = Option(
        "log-searches", help: "Log each search's filters, count and time, for report.")

    static let all =
        [catalog] + CatalogFlags.all + [
            allowOrigin, pathPrefix, deadline, maxStale, scope, hostScope, logRequests, logSearches,
        ]

    static func handlerOptions(_ arguments: Arguments) throws -> Handler.Options {
        var options = try CatalogFlags.handlerOptions(arguments)
        options.allowedOrigins = try origins(arguments)
        options.deadline = .milliseconds(try arguments.integer(deadline, in: 1...600_000))
        options.maxStale = .seconds(try arguments.integer(maxStale, in: 1...1_000_000_000))
        options.scope = arguments[scope]
        return options
    }

    static func server(_ arguments: Arguments) throws -> Server {
        var server = Server()
        server.pathPrefix = arguments[pathPrefix] ?? ""
        server.hostScopes = try hostScopes(arguments)
        server.logsRequests = arguments.isSet(logRequests)
        server.logsSearches = arguments.isSet(logSearches)
        return server
    }

    /// Answers a CGI request. A mistake in the variables is logged, and the request gets a 503.
    static func answerFromEnvironment() {
        let arguments = Result {
            try Arguments([], syntax: Syntax(name: "", summary: "", options: all, readsEnvironment: true))
        }
        let server = Result { try self.server(arguments.get()) }
        func handler() throws -> Handler {
            _ = try server.get()
            return try Handler(
                catalogAt: arguments.get().value(catalog), following: true, options: handlerOptions(arguments.get()))
        }
        try? ((try? server.get()) ?? Server()).run(handler())
    }

    private static func hostScopes(_ arguments: Arguments) throws -> [String: String] {
        var scopes: [String: String] = [:]
        for entry in arguments.list(hostScope, separator: ";") {
            let parts = entry.split(separator: ":", maxSplits: 1).map { $0.drop(while: \.isWhitespace) }
            guard parts.count == 2, !parts[1].isEmpty, !parts[0].contains(where: \.isWhitespace),
                scopes.updateValue(String(parts[1]), forKey: String(parts[0])) == nil
            else {
                throw arguments.invalid(
                    hostScope, expected: "each host once, as in 'villas.example.com: brand = villas'")
            }
        }
        return scopes
    }

    /// As a browser sends them: in lower case, and without the slash that is often pasted along.
    private static func origins(_ arguments: Arguments) throws -> [String] {
        try arguments.list(allowOrigin).map { origin in
            let parts = origin.lowercased().split(separator: "/")
            if parts.count == 2, parts[0].hasSuffix(":") { return "\(parts[0])//\(parts[1])" }
            if origin == "*" || origin == "local" { return origin }
            throw arguments.invalid(allowOrigin, expected: "origins such as https://app.example.com, local, or *")
        }
    }
}
