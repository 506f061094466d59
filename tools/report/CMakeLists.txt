# The page's style is compiled in, so that a package needs no file for it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css)
file(READ page.css style)
file(CONFIGURE OUTPUT page_style.cpp @ONLY CONTENT [[
namespace warpup::report {
const char* page_style() { return R"css(@style@)css"; }
}
]])

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tools_report STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/page_style.cpp")
target_link_libraries(tools_report PUBLIC tools_base)
set_target_properties(tools_report PROPERTIES UNITY_BUILD ${WARPUP_UNITY})
# nlohmann-json takes long to compile, and these files seldom change.
set_source_files_properties(run_file.cpp declaration.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
