! Fortran's MODULO rounds down, and its logicals are wider than their one bit.
! REQUIRES: fortran
! RUN: %gfortran -O2 %dump -J %T %s -o %t | FileCheck %s
! RUN: %run %t
! CHECK: REWRITE: {{.*}}wraps
module rounding
contains
  logical function wraps(i)
    integer, value :: i
    wraps = modulo(i, 6) == 5 .and. iand(i, 1) == 0 .or. modulo(i, -4) == -1
  end function
end module

program check
  use rounding
  integer, volatile :: i
  do i = -50, 50
    if (wraps(i) .neqv. iand(i, 3) == 3) stop 1
  end do
end program
