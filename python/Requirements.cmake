# Someone who runs `pip install` has not read the list of libraries, so name all that are missing,
# with the command that installs them.

# nqueens_want(FOUND PACKAGE...) notes the package's names for apt, dnf, pacman and Homebrew.
macro(nqueens_want found apt dnf pacman brew)
  if(NOT ${found})
    string(APPEND for_apt " ${apt}")
    string(APPEND for_dnf " ${dnf}")
    string(APPEND for_pacman " ${pacman}")
    string(APPEND for_brew " ${brew}")
  endif()
endmacro()

function(nqueens_require_python_packages)
  find_package(TBB 2021.6 CONFIG QUIET)
  find_package(hwy 1.0.3 CONFIG QUIET)
  find_package(nlohmann_json 3.9 CONFIG QUIET)
  find_package(ZLIB QUIET)
  find_package(ICU QUIET COMPONENTS uc)
  find_package(CLI11 2 CONFIG QUIET)
  find_package(fmt 9 CONFIG QUIET)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  nqueens_want(TBB_FOUND libtbb-dev tbb-devel onetbb tbb)
  nqueens_want(hwy_FOUND libhwy-dev highway-devel highway highway)
  nqueens_want(nlohmann_json_FOUND nlohmann-json3-dev json-devel nlohmann-json nlohmann-json)
  nqueens_want(ZLIB_FOUND zlib1g-dev zlib-devel zlib zlib)
  nqueens_want(ICU_FOUND libicu-dev libicu-devel icu icu4c)
  if(NQUEENS_BUILD_PROGRAM)
    nqueens_want(CLI11_FOUND libcli11-dev cli11-devel cli11 cli11)
    nqueens_want(fmt_FOUND libfmt-dev fmt-devel fmt fmt)
  endif()
  nqueens_want(Python_FOUND python3-dev python3-devel python python)
  if(for_apt)
    message(FATAL_ERROR "Some libraries are missing. Install them with one of these, and try again:\n"
      "  sudo apt-get install${for_apt}\n"
      "  sudo dnf install${for_dnf}\n"
      "  sudo pacman -S${for_pacman}\n"
      "  brew install${for_brew}\n")
  endif()
endfunction()

nqueens_require_python_packages()
