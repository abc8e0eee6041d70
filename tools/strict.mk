# Makes warnings errors, for GNU make. As system headers, the dependencies'
# code raises none.
CXX17FLAGS += -g0 -Wall -Wextra -Werror -isystem "$(R_INCLUDE_DIR)" \
  $(subst -I',-isystem ',$(CLINK_CPPFLAGS))
RcppExports.o: CXX17FLAGS += -w
