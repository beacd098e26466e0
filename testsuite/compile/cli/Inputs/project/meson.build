project('consumer', 'c', default_options: ['buildtype=release', 'werror=true'])
executable('program', '../program.c')
