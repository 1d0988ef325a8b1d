import FastCGI
import StayHandler
import StayLive
import StayModel
import StaySupport

/// One request in the environment, one answer, as in RFC 3875.
package enum PlainCGI {
    /// What to write to standard output. If the settings or the catalog cannot be read, that is a 503, and the cause
    /// goes to the log alone.
    package static func answer(log: Log, settings: () throws -> ServiceSettings) -> [UInt8] {
        let reply: Reply
        do {
            let settings = try settings()
            let snapshot = try CatalogLoader.load(settings.catalog, options: settings.catalogOptions, for: .oneRequest)
                .snapshot
            var options = settings.handlerOptions
            options.reportUnusableScope = { log.error("cannot serve", ["cause": $0]) }
            let handler = Handler(options: options) { snapshot }
            reply = Gateway(settings: settings, log: log, metrics: nil).reply(to: .environment) { call in
                switch call.target.route {
                case .health: .health(for: call)
                case .readiness: .readiness(for: call, snapshot: snapshot, status: CatalogStatus(), handler: handler)
                default: handler.respond(to: call.request)
                }
            }
        } catch {
            log.error("cannot serve", ["cause": "\(error)"])
            let problem = Problem.unavailable("The catalog cannot be read.")
            let isForHead = Parameters.environment["REQUEST_METHOD"] == Array("HEAD".utf8)
            reply = Reply(Response(problem), isForHead: isForHead, microseconds: 0)
        }
        return reply.head + reply.body
    }
}
