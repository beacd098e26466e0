! A filter in Fortran.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
! RUN: %run %t

! CHECK: SELECT: {{.*}}selected by address
subroutine keep_large(a, o, n, k)
  integer :: n, k, i
  real(8) :: a(n), o(n)
  k = 0
  do i = 1, n
    if (a(i) > 0.5d0) then
      k = k + 1
      o(k) = a(i)
    end if
  end do
end subroutine

program main
  integer :: k
  real(8) :: a(5000), o(5000)
  call random_number(a)
  call keep_large(a, o, 5000, k)
  if (k /= count(a > 0.5d0)) stop 1
  if (any(o(:k) /= pack(a, a > 0.5d0))) stop 2
end program
