# shellcheck shell=bash
# What the C# scripts share: finding or installing the .NET SDK. Source it after tools/setup.sh.

: "${root:?}" "${build:?}"
mkdir -p "$build/csharp/packages"
output=$(cd "$build/csharp" && pwd)

# Directory.Build.props reads the first of these. The rest keep the SDK off the network and out of
# the home folder, and leave no server running.
export MoodflockOutput=$output DOTNET_CLI_HOME=$output/home
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true NUGET_CERT_REVOCATION_MODE=offline
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

has_sdk() {
    [[ $(dotnet --version 2>/dev/null) == 8.* ]]
}

if ! has_sdk; then
    PATH=$output/sdk/lib/dotnet:$PATH
    hash -r
fi
if ! has_sdk; then
    if ! command -v micromamba >/dev/null; then
        say "this needs the .NET 8 SDK: put its dotnet on the PATH, or install micromamba"
        exit 1
    fi
    say "installing the .NET 8 SDK from conda-forge in $output/sdk"
    quietly micromamba create -y -p "$output/sdk" -c conda-forge 'dotnet-sdk=8'
    hash -r
fi
DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
export DOTNET_ROOT
