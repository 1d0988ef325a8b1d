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
        .systemLibrary(name: "StayCExpat"),
        .systemLibrary(name: "StayCFastCGI"),
        .systemLibrary(name: "StayCICal"),
        .systemLibrary(name: "StayCMariaDB"),
        .systemLibrary(name: "StayCPostgres"),
        .systemLibrary(name: "StayCProcessor"),
        .systemLibrary(name: "StayCSQLite"),
        .systemLibrary(name: "StayCStemmer"),
        .systemLibrary(name: "StayCUTF8Proc"),
        .systemLibrary(name: "StayCZlib"),
        .target(name: "StayCLinux"),
        .target(name: "StayCSimdJSON", linkerSettings: [.linkedLibrary("simdjson")]),
        .target(name: "StayCTimeZone", linkerSettings: [.linkedLibrary("cctz")]),
        .target(name: "StayCXXHash"),
    ]

    // The server, from the bottom up. docs/architecture.md says what each module does.
    package.targets += [
        .target(name: "StaySystem", dependencies: ["StayCLinux"]),
        .target(name: "StayFastCGI", dependencies: ["StaySystem", "StayCFastCGI", "StayCLinux"]),
        .target(
            name: "StaySupport",
            dependencies: ["StayModel", "StaySystem", "StayCStemmer", "StayCTimeZone", "StayCUTF8Proc", "StayCXXHash"]),
        .target(name: "StayRules", dependencies: ["StayModel", "StaySupport"]),
        .target(
            name: "StayFormats",
            dependencies: ["StayRules", "StayCExpat", "StayCICal", "StayCProcessor", "StayCSimdJSON", "StayCZlib"]),
        .target(name: "StayCatalog", dependencies: ["StayFormats", "StayRules"]),
        .target(name: "StayTracking", dependencies: ["StayCatalog"]),
        .target(name: "StayWriting", dependencies: ["StayRules"]),
        .target(name: "StayEngine", dependencies: ["StayTracking", "StayWriting"]),
        .target(name: "StayMySQL", dependencies: ["StayEngine", "StayCMariaDB"]),
        .target(name: "StayPostgres", dependencies: ["StayEngine", "StayCPostgres"]),
        .target(name: "StaySQLite", dependencies: ["StayEngine", "StayCSQLite"]),
        .target(name: "StaySources", dependencies: ["StayMySQL", "StayPostgres", "StaySQLite"]),
        .target(name: "StayImport", dependencies: ["StayCatalog", "StayWriting"]),
        .target(name: "StayPricing", dependencies: ["StayRules"]),
        .target(name: "StayRecords", dependencies: ["StayRules"]),
        .target(name: "StayIndex", dependencies: ["StayPricing", "StayRecords", "StayCProcessor"]),
        .target(name: "StaySnapshots", dependencies: ["StayFormats", "StayIndex"]),
        .target(name: "StaySearch", dependencies: ["StayIndex"]),
        .target(name: "StayHandler", dependencies: ["StaySearch"]),
        .target(name: "StayLive", dependencies: ["StaySnapshots", "StaySources"]),
        .target(name: "StayServer", dependencies: ["StayFastCGI", "StayHandler", "StayLive"]),
        .target(name: "StayKit", dependencies: ["StayServer"]),
        .target(name: "StayKitTesting", dependencies: ["StayClient", "StayHandler"]),
        .executableTarget(name: "stayedge", dependencies: ["StayImport", "StayServer"]),
    ]

    package.targets += [
        .target(name: "TestSupport", dependencies: ["StayCatalog", "StayKitTesting"], path: "Tests/TestSupport"),
        .testTarget(name: "StayFastCGITests", dependencies: ["StayFastCGI"]),
        .testTarget(name: "StayCatalogTests", dependencies: ["StaySources", "TestSupport"]),
        .testTarget(name: "StayClientTests", dependencies: ["StayClient", "TestSupport"]),
        .testTarget(name: "StayFormatsTests", dependencies: ["StayFormats"]),
        .testTarget(name: "StayHandlerTests", dependencies: ["StayImport", "TestSupport"]),
        .testTarget(name: "StayImportTests", dependencies: ["StayImport", "StaySources", "TestSupport"]),
        .testTarget(name: "StayKitTests", dependencies: ["StayKit", "StayKitTesting"]),
        .testTarget(name: "StayLiveTests", dependencies: ["StayImport", "StayLive", "TestSupport"]),
        .testTarget(name: "StayRulesTests", dependencies: ["StayRules", "TestSupport"]),
        .testTarget(name: "StaySearchTests", dependencies: ["StaySearch", "StaySnapshots", "TestSupport"]),
        .testTarget(name: "StayServerTests", dependencies: ["StayServer", "TestSupport"]),
        .testTarget(name: "StaySourcesTests", dependencies: ["StaySources"]),
    ]

    // Built only on request, so that an ordinary build does not pay for it.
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
