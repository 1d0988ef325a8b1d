import FastCGI
import StayHandler
import StayLive
import StaySupport
import Synchronization

/// The resident server: a live catalog, answered over FastCGI until a signal ends it.
package final class Service: Sendable {
    private let catalog: LiveCatalog
    private let handler: Handler
    private let gateway: Gateway
    private let metrics = RequestMetrics()
    private let incidents: IncidentLog
    private let log: Log
    private let server = Mutex<Server?>(nil)

    /// Loads the catalog, then listens, and returns after SIGTERM or SIGINT. Call it before any thread is started.
    ///
    /// Listening last lets a load balancer pass over a replica that is still loading.
    package static func run(
        _ settings: ServiceSettings, threads: Int?, log: Log, listen: () throws -> Listener
    ) throws {
        let signals = try SignalRelay()
        let service = try Service(settings, log: log)
        try service.serve(on: listen(), threads: threads, signals: signals)
    }

    private init(_ settings: ServiceSettings, log: Log) throws {
        let catalog = try LiveCatalog(location: settings.catalog, options: settings.catalogOptions, log: log)
        self.catalog = catalog
        self.log = log
        let incidents = IncidentLog(log: log)
        self.incidents = incidents
        var options = settings.handlerOptions
        options.reportUnusableScope = { incidents.recordUnusableScope($0) }
        handler = Handler(options: options) { catalog.snapshot }
        // A mistake in the server's own scope is better told now than by a 503 to every request.
        _ = try handler.listingCount(of: catalog.snapshot, for: Request(target: "/"))
        gateway = Gateway(settings: settings, log: log, metrics: metrics)
    }

    private func serve(on listener: Listener, threads: Int?, signals: SignalRelay) throws {
        var options = ServerOptions()
        options.threads = threads ?? options.threads
        options.report = { self.incidents.record($0) }
        let server = try Server(listener: listener, options: options) {
            self.gateway.reply(to: $0, using: self.respond)
        }
        self.server.withLock { $0 = server }
        signals.forward { signal in
            if signal == .reload { self.catalog.reload() } else { server.stop() }
        }
        log.info("serving", ["socket": listener.description, "threads": options.threads])
        ServerProcess.announceReadiness()
        server.run()
        catalog.stop()
        log.info("stopped")
    }

    private func respond(to call: Gateway.Call) -> Response {
        switch call.target.route {
        case .health: .health(for: call)
        case .readiness: .readiness(for: call, snapshot: catalog.snapshot, status: catalog.status, handler: handler)
        case .metrics: .report(for: call, type: MetricsPage.contentType, body: Array(metricsPage.text.utf8))
        default: handler.respond(to: call.request)
        }
    }

    private var metricsPage: MetricsPage {
        var page = MetricsPage()
        metrics.write(to: &page)
        page.add(catalog.status, listings: catalog.snapshot.listingCount)
        if let server = server.withLock({ $0 }) {
            page.add("connections", server.connectionCount, "FastCGI connections that are open.")
            page.add("threads", server.threadCount, "Threads that answer requests.")
        }
        incidents.write(to: &page)
        return page
    }
}
