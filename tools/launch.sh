# shellcheck shell=sh
# Shared by the scripts in this folder.

checkout=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)

# launch MODULE [ARGUMENT...] runs tools.MODULE, in the caller's working directory.
launch() {
    if ! command -v python3 >/dev/null; then
        case " $* " in *" --dry-run "*) echo "A dry run needs Python: apt install python3" >&2 && exit 1 ;; esac
        echo "Installing Python" >&2
        [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
        $sudo apt-get update && $sudo apt-get install -y --no-install-recommends python3
    fi
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
            # -I: nothing is imported from the working directory. -B: sudo leaves no files in the checkout.
            exec "$python" -IBc '
import importlib, sys
sys.path.insert(0, sys.argv.pop(1))
module = importlib.import_module("tools." + sys.argv.pop(1))
importlib.import_module("tools.host.errors").report(module.main)' "$checkout" "$@"
        fi
    done
    echo "Facecade needs Python 3.11, 3.12 or 3.13 on the PATH, and found $(python3 --version)." >&2
    exit 1
}
