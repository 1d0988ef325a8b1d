// swift-tools-version: 6.0

import PackageDescription

// What an app imports: no C library and no build flags, so it builds wherever Swift does.
let package = Package(
    name: "stayedge",
    platforms: [.iOS(.v17), .macOS(.v14), .tvOS(.v17), .watchOS(.v10)],
    products: [
        .library(name: "StayClient", targets: ["StayClient"]),
        .library(name: "StayModel", targets: ["StayModel"]),
    ],
    targets: [
        .target(name: "StayModel"),
        .target(name: "StayClient", dependencies: ["StayModel"]),
    ],
    cxxLanguageStandard: .cxx17
)

#if os(Linux)
    package.products += [
        .executable(name: "stayedge", targets: ["stayedge"]),
        .library(name: "StayKit", targets: ["StayKit"]),
        .library(name: "StayKitTesting", targets: ["StayKitTesting"]),
    ]

    // The system's C libraries, each wrapped by exactly one Swift module.
    package.targets += [
        .systemLibrary(name: "CExpat"),
        .systemLibrary(name: "CFastCGI"),
        .systemLibrary(name: "CICal"),
        .systemLibrary(name: "CPostgres"),
        .systemLibrary(name: "CProcessor"),
        .systemLibrary(name: "CSQLite"),
        .systemLibrary(name: "CStemmer"),
        .systemLibrary(name: "CUTF8Proc"),
        .systemLibrary(name: "CZlib"),
        .target(name: "CLinux"),
        .target(name: "CSimdJSON", linkerSettings: [.linkedLibrary("simdjson")]),
        .target(name: "CTimeZone", linkerSettings: [.linkedLibrary("cctz")]),
        .target(name: "CXXHash"),
    ]

    // The server, from the bottom up. docs/architecture.md says what each module does.
    package.targets += [
        .target(name: "StaySystem", dependencies: ["CLinux"]),
        .target(name: "FastCGI", dependencies: ["StaySystem", "CFastCGI", "CLinux"]),
        .target(name: "Postgres", dependencies: ["StaySystem", "CPostgres"]),
        .target(name: "SQLite", dependencies: ["StaySystem", "CSQLite"]),
        .target(
            name: "StaySupport",
            dependencies: ["StayModel", "StaySystem", "CStemmer", "CTimeZone", "CUTF8Proc", "CXXHash"]),
        .target(name: "StayRules", dependencies: ["StayModel", "StaySupport"]),
        .target(
            name: "StayFormats", dependencies: ["StaySupport", "CExpat", "CICal", "CProcessor", "CSimdJSON", "CZlib"]),
        .target(name: "StayCatalog", dependencies: ["StayFormats", "StayRules", "Postgres", "SQLite"]),
        .target(name: "StayTracking", dependencies: ["StayCatalog"]),
        .target(name: "StayImport", dependencies: ["StayCatalog"]),
        .target(name: "StayIndex", dependencies: ["StayRules", "CProcessor"]),
        .target(name: "StaySnapshots", dependencies: ["StayFormats", "StayIndex"]),
        .target(name: "StaySearch", dependencies: ["StayIndex"]),
        .target(name: "StayHandler", dependencies: ["StaySearch"]),
        .target(name: "StayLive", dependencies: ["StaySnapshots", "StayTracking"]),
        .target(name: "StayServer", dependencies: ["FastCGI", "StayHandler", "StayLive"]),
        .target(name: "StayKit", dependencies: ["StayServer"]),
        .target(name: "StayKitTesting", dependencies: ["StayClient", "StayHandler"]),
        .executableTarget(name: "stayedge", dependencies: ["StayImport", "StayServer"]),
    ]

    package.targets += [
        .target(name: "TestSupport", dependencies: ["StayCatalog", "StayKitTesting"], path: "Tests/TestSupport"),
        .testTarget(name: "FastCGITests", dependencies: ["FastCGI"]),
        .testTarget(name: "StayCatalogTests", dependencies: ["StayCatalog", "TestSupport"]),
        .testTarget(name: "StayClientTests", dependencies: ["StayClient", "TestSupport"]),
        .testTarget(name: "StayHandlerTests", dependencies: ["StayImport", "TestSupport"]),
        .testTarget(name: "StayImportTests", dependencies: ["StayImport", "TestSupport"]),
        .testTarget(name: "StayKitTests", dependencies: ["StayKit", "StayKitTesting"]),
        .testTarget(name: "StayLiveTests", dependencies: ["StayImport", "StayLive", "TestSupport"]),
        .testTarget(name: "StayRulesTests", dependencies: ["StayRules", "TestSupport"]),
        .testTarget(name: "StaySearchTests", dependencies: ["StaySearch", "StaySnapshots", "TestSupport"]),
        .testTarget(name: "StayServerTests", dependencies: ["StayServer", "TestSupport"]),
    ]

    // Built only on request, so that an ordinary build does not pay for them.
    if Context.environment["STAYEDGE_BENCHMARKS"] != nil {
        package.targets.append(.executableTarget(name: "floor", dependencies: ["FastCGI"], path: "Benchmarks/Floor"))
    }
    if Context.environment["STAYEDGE_FUZZ"] != nil {
        package.targets.append(
            .executableTarget(
                name: "fuzz", dependencies: ["StayCatalog", "StayHandler", "StaySnapshots"], path: "Tests/Fuzz/Harness")
        )
    }

    // SwiftPM builds a module again only when one that it lists has changed, though its code also depends on the
    // layout of the types beneath those. So each lists all that it reaches, or a build after an update could crash.
    var reached: [String: Set<String>] = [:]
    for target in package.targets {
        let listed = target.dependencies.compactMap { if case .byNameItem(let name, _) = $0 { name } else { nil } }
        let all = listed.reduce(into: Set(listed)) { $0.formUnion(reached[$1] ?? []) }
        reached[target.name] = all
        target.dependencies = all.sorted().map { .byName(name: $0) }
    }
#endif
