import StayCatalog
import StayServer
import StaySnapshots

/// The options that `serve` shares with plain CGI, which takes them from their variables.
enum ServiceFlags {
    static let catalog = Option(
        "catalog", value: "FILE", required: true, help: "The catalog: a file, a snapshot or a postgresql:// URL.")
    private static let allowOrigin = Option(
        "allow-origin", value: "ORIGINS", help: "Origins that may call from a browser, comma-separated, or * for all.")
    private static let pathPrefix = Option(
        "path-prefix", value: "PREFIX", help: "The path under which the routes are mounted, such as /stays.")
    private static let deadline = Option(
        "deadline-ms", value: "N", default: "2000", help: "Milliseconds after which a search gives up with a 503.")
    static let scope = Option(
        "scope", value: "FILTER", help: "Show only the listings that pass this filter, on every route.")
    private static let logRequests = Option("log-requests", help: "Log a line for every request.")

    static let all = [catalog] + CatalogFlags.all + [allowOrigin, pathPrefix, deadline, scope, logRequests]

    static func settings(_ arguments: Arguments) throws -> ServiceSettings {
        var options = try CatalogFlags.options(arguments)
        options.feedMemory = FeedMemory { SnapshotCache.standard?.folder }
        var settings = try ServiceSettings(catalog: arguments.value(catalog), catalogOptions: options)
        settings.handlerOptions.allowedOrigins = try origins(arguments)
        settings.handlerOptions.deadline = .milliseconds(try arguments.integer(deadline, in: 1...600_000))
        settings.handlerOptions.scope = arguments[scope]
        settings.pathPrefix = (arguments[pathPrefix] ?? "").split(separator: "/").map { "/\($0)" }.joined()
        settings.logsRequests = arguments.isSet(logRequests)
        return settings
    }

    /// The settings in the environment alone.
    static func inheritedSettings() throws -> ServiceSettings {
        try settings(Arguments([], syntax: Syntax(name: "", summary: "", options: all, readsEnvironment: true)))
    }

    /// As a browser sends them: in lower case, and without the slash that is often pasted along.
    private static func origins(_ arguments: Arguments) throws -> [String] {
        try arguments.list(allowOrigin).map { origin in
            let parts = origin.lowercased().split(separator: "/")
            if parts.count == 2, parts[0].hasSuffix(":") { return "\(parts[0])//\(parts[1])" }
            if origin == "*" { return origin }
            throw arguments.invalid(allowOrigin, expected: "origins such as https://app.example.com, or *")
        }
    }
}
